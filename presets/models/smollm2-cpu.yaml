format: 1
hardware: cpu
engine: sglang
engine_version: 0.5.12
source: pdwizard's own engine test
tested: The pdwizard project runs this preset on a CPU, with `make test-engines`.
model: SmolLM2-135M-Instruct
model_path: ~/models/SmolLM2-135M-Instruct
published:
  weights: hf:HuggingFaceTB/SmolLM2-135M-Instruct
flags:
  served-model-name: smollm2
  host: ${host.address}
  device: cpu
  attention-backend: torch_native
  dtype: float32
  max-total-tokens: 2048
  context-length: 1024
  disable-overlap-schedule: true
  disable-cuda-graph: true
  mem-fraction-static: 0.6
env:
  SGLANG_USE_CPU_ENGINE: 1
  SGLANG_HOST_IP: ${host.address} # Without it, SGLang finds its address by way of a public DNS server.
  GLOO_SOCKET_IFNAME: ${nic}
  OMP_NUM_THREADS: 1
  HF_HUB_OFFLINE: 1

variants:
  smollm2-135m-cpu:
    summary: FP32
    roles:
      server:
        flags: {port: 30000, nccl-port: 30010}
  smollm2-135m-cpu-1p1d:
    summary: FP32, 1P1D
    flags:
      disaggregation-transfer-backend: mooncake
    env:
      MC_FORCE_TCP: 1
      MC_TCP_BIND_ADDRESS: ${host.address}
    roles:
      prefill:
        flags: {port: 30001, nccl-port: 30011, disaggregation-bootstrap-port: 8998}
      decode:
        flags: {port: 30002, nccl-port: 30012}
      router:
        flags:
          host: ${host.address}
          port: 30000
          prometheus-host: 127.0.0.1
