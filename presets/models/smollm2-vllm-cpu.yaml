format: 1
hardware: cpu
engine: vllm
engine_version: 0.32.0
source: pdwizard's own engine test
tested: The pdwizard project runs this preset on a CPU, with `make test-engines`.
model: SmolLM2-135M-Instruct
model_path: ~/models/SmolLM2-135M-Instruct
published:
  weights: hf:HuggingFaceTB/SmolLM2-135M-Instruct
flags:
  served-model-name: smollm2
  host: ${host.address}
  max-model-len: 1024
  dtype: float32
  enforce-eager: true
env:
  VLLM_CPU_KVCACHE_SPACE: 1
  VLLM_CPU_OMP_THREADS_BIND: nobind
  VLLM_HOST_IP: ${host.address}
  GLOO_SOCKET_IFNAME: ${nic}
  OMP_NUM_THREADS: 1
  HF_HUB_OFFLINE: 1
  VLLM_NO_USAGE_STATS: 1

variants:
  smollm2-135m-vllm-cpu:
    summary: FP32, vLLM
    roles:
      server:
        program: &module vllm.entrypoints.openai.api_server # The vllm-cpu build cannot run `vllm serve`.
        flags: {port: 8000}
  smollm2-135m-vllm-cpu-1p1d:
    summary: FP32, vLLM, 1P1D
    flags:
      kv-transfer-config: {kv_connector: NixlConnector, kv_buffer_device: cpu}
    env:
      UCX_TLS: tcp
      UCX_NET_DEVICES: ${nic}
    roles:
      prefill:
        program: *module
        flags: {port: 8100}
      decode:
        program: *module
        flags: {port: 8200}
      router:
        flags: {host: "${host.address}", port: 8000}
