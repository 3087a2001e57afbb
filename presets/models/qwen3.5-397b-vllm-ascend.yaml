format: 1
model: Qwen3.5-397B-A17B
engine: vllm
engine_version: 0.23.0
model_path: /data/models/Qwen3.5-397B-A17B-w8a8-mtp
published:
  weights: modelscope:Eco-Tech/Qwen3.5-397B-A17B-w8a8-mtp
nic: eth0
flags:
  seed: 1024
  served-model-name: qwen3.5
  enable-expert-parallel: true
  trust-remote-code: true
  enable-prefix-caching: false
  quantization: ascend
env:
  PYTORCH_NPU_ALLOC_CONF: expandable_segments:True
  HCCL_IF_IP: ${host.address}
  GLOO_SOCKET_IFNAME: ${nic}
  TP_SOCKET_IFNAME: ${nic}
  HCCL_SOCKET_IFNAME: ${nic}
  TASK_QUEUE_ENABLE: 1

variants:
  qwen3.5-397b-a17b-w8a8-vllm-910b-2node:
    published:
      image: ascend/vllm-ascend:v0.23.0
    summary: W8A8, vLLM, 2 nodes
    hardware: 910b
    source: vllm-project/vllm-ascend @182b75ea, docs/source/tutorials/models/Qwen3.5-397B-A17B.md, section 5.2
    requires: [Atlas A2 with 64 GB cards, the vllm-ascend image, W8A8 MTP weights]
    notes:
      - >-
        VLLM_ENGINE_READY_TIMEOUT_S is added, as in vllm-ascend's nightly tests. With several API servers, vLLM
        otherwise gives up on weights that take over 600 s to load.
    flags:
      host: 0.0.0.0
      port: 8000
      data-parallel-size: 2
      api-server-count: 2
      data-parallel-rpc-port: 13389
      tensor-parallel-size: 8
      max-num-seqs: 16
      max-model-len: 32768
      max-num-batched-tokens: 4096
      gpu-memory-utilization: 0.9
      speculative-config: {method: qwen3_5_mtp, num_speculative_tokens: 3}
      compilation-config: {cudagraph_mode: FULL_DECODE_ONLY}
      additional-config: {enable_cpu_binding: true, multistream_overlap_shared_expert: true}
    env:
      VLLM_USE_MODELSCOPE: True
      OMP_PROC_BIND: false
      OMP_NUM_THREADS: 1
      HCCL_BUFFSIZE: 1024
      VLLM_ENGINE_READY_TIMEOUT_S: 1800
    roles:
      server: {nodes: 2}

  qwen3.5-397b-a17b-w8a8-vllm-910c-1p1d:
    published:
      image: ascend/vllm-ascend:v0.23.0-a3
    summary: W8A8, vLLM, 1P1D
    hardware: 910c
    source: vllm-project/vllm-ascend @182b75ea, docs/source/tutorials/models/Qwen3.5-397B-A17B.md, sections 5.4 and 5.6
    requires: [Atlas A3, the vllm-ascend image for A3, W8A8 MTP weights, Mooncake]
    notes:
      - >-
        The page's text asks for the layerwise proxy, but its command names the plain one. The layerwise connector works
        only with the former, so that runs here.
      - >-
        kv_port starts at 36000, not at the page's lower port: on 16 chips the transport takes 20000-35999 at random, as
        vllm-ascend's P/D guide warns.
    flags:
      host: ${host.address}
      data-parallel-size: 1
      data-parallel-size-local: 1
      api-server-count: 1
      data-parallel-address: ${host.address}
      data-parallel-rpc-port: 6884
      tensor-parallel-size: 16
      distributed-executor-backend: mp
      max-model-len: 16384
      disable-hybrid-kv-cache-manager: false
    env:
      ftp_proxy: null
      VLLM_ENGINE_READY_TIMEOUT_S: 30000
      VLLM_MOONCAKE_ABORT_REQUEST_TIMEOUT: 480
      VLLM_USE_V1: 1
      HCCL_BUFFSIZE: 1536
      LD_LIBRARY_PATH: "/usr/local/Ascend/ascend-toolkit/latest/python/site-packages:"
      VLLM_TORCH_PROFILER_WITH_STACK: 0
      HCCL_OP_EXPANSION_MODE: AIV
      ASCEND_RT_VISIBLE_DEVICES: 0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15
    roles:
      prefill:
        flags:
          port: 30060
          max-num-seqs: 64
          max-num-batched-tokens: 4096
          speculative-config: {method: qwen3_5_mtp, num_speculative_tokens: 3, enforce_eager: true}
          additional-config: {enable_cpu_binding: true}
          gpu-memory-utilization: 0.9
          enforce-eager: true
          kv-transfer-config: {kv_connector: MooncakeLayerwiseConnector, kv_port: "36000"}
      decode:
        flags:
          port: 30050
          max-num-seqs: 32
          max-num-batched-tokens: 128
          speculative-config: {method: qwen3_5_mtp, num_speculative_tokens: 3}
          additional-config: {recompute_scheduler_enable: true, enable_cpu_binding: true}
          compilation-config: {cudagraph_mode: FULL_DECODE_ONLY}
          gpu-memory-utilization: 0.96
          kv-transfer-config: {kv_connector: MooncakeLayerwiseConnector, kv_buffer_device: npu, kv_port: "36010"}
      router:
        flags: {host: "${host.address}", port: 8010}
        env:
          ftp_proxy: null
          https_proxy: null
          http_proxy: null
