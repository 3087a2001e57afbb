format: 1
hardware: 910b
engine: vllm
published:
  image: ascend/vllm-ascend:v0.23.0
engine_version: 0.23.0
flags:
  trust-remote-code: true
  gpu-memory-utilization: 0.9

variants:
  qwen3-32b-w8a8-vllm-910b:
    published:
      weights: modelscope:vllm-ascend/Qwen3-32B-W8A8
    model: Qwen3-32B
    summary: W8A8, vLLM
    source: vllm-project/vllm-ascend @182b75ea, docs/source/tutorials/models/Qwen3-Dense.md, section 5.1
    requires: [Atlas A2 with 64 GB cards, the vllm-ascend image, W8A8 weights]
    model_path: /data/models/Qwen3-32B-W8A8
    flags:
      served-model-name: qwen3
      quantization: ascend
      distributed-executor-backend: mp
      tensor-parallel-size: 4
      max-model-len: 5500
      max-num-batched-tokens: 40960
      compilation-config: {cudagraph_mode: FULL_DECODE_ONLY}
      port: 8000
    env:
      ASCEND_RT_VISIBLE_DEVICES: 0,1,2,3
      PYTORCH_NPU_ALLOC_CONF: expandable_segments:True
      TASK_QUEUE_ENABLE: 1
      HCCL_OP_EXPANSION_MODE: AIV
    roles:
      server: {}

  qwen2.5-vl-7b-vllm-910b-1p1d:
    model: Qwen2.5-VL-7B-Instruct
    summary: BF16, vLLM, 1P1D on one host
    source: vllm-project/vllm-ascend @182b75ea, docs/source/tutorials/features/pd_disaggregation_mooncake_single_node.md
    requires: [Atlas 800T A2, the vllm-ascend image, Mooncake 0.3.9]
    notes:
      - >-
        LD_LIBRARY_PATH is left alone. The page's install steps add Mooncake's folder to it, but that path depends on
        your Python.
    model_path: /model/Qwen2.5-VL-7B-Instruct
    nic: eth0
    one_host: true
    flags:
      host: 0.0.0.0
      enable-prefix-caching: false
      tensor-parallel-size: 1
      seed: 1024
      served-model-name: qwen25vl
      max-model-len: 40000
      max-num-batched-tokens: 40000
      kv-transfer-config: {kv_connector: MooncakeConnectorV1, kv_port: "30000"}
    env:
      HCCL_IF_IP: ${host.address}
      GLOO_SOCKET_IFNAME: ${nic}
      TP_SOCKET_IFNAME: ${nic}
      HCCL_SOCKET_IFNAME: ${nic}
      OMP_PROC_BIND: false
      OMP_NUM_THREADS: 10
    roles:
      prefill:
        flags: {port: 13700}
      decode:
        flags: {port: 13701}
      router:
        flags: {host: "${host.address}", port: 8080}
