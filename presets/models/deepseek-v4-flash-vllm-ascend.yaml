format: 1
model: DeepSeek-V4-Flash
engine: vllm
engine_version: 0.23.0
model_path: /root/.cache/modelscope/hub/models/vllm-ascend/DeepSeek-V4-Flash-w8a8-mtp
published:
  weights: modelscope:Eco-Tech/DeepSeek-V4-Flash-w8a8-mtp
container: {options: [--privileged, --shm-size=512g]}
flags:
  served-model-name: dsv4
  gpu-memory-utilization: 0.9
  enable-expert-parallel: true
  tokenizer-mode: deepseek_v4
  tool-call-parser: deepseek_v4
  enable-auto-tool-choice: true
  reasoning-parser: deepseek_v4
  model-loader-extra-config: {enable_multithread_load: true, num_threads: 128}
  quantization: ascend
  speculative-config: {num_speculative_tokens: 1, method: mtp, enforce_eager: true}
env:
  OMP_PROC_BIND: false
  OMP_NUM_THREADS: 10
  PYTORCH_NPU_ALLOC_CONF: expandable_segments:True
  LD_PRELOAD: "libjemalloc.so.2:"
  TASK_QUEUE_ENABLE: 1
  HCCL_OP_EXPANSION_MODE: AIV

variants:
  deepseek-v4-flash-w8a8-vllm-910b:
    summary: W8A8, vLLM
    hardware: 910b
    source: vllm-project/vllm-ascend @182b75ea, docs/source/tutorials/models/DeepSeek-V4-Flash.md, section 5.1 (A2)
    requires: [Atlas A2 with 64 GB cards, the vllm-ascend image, W8A8 MTP weights]
    flags:
      max-model-len: 133120
      max-num-batched-tokens: 8192
      max-num-seqs: 32
      data-parallel-size: 1
      tensor-parallel-size: 8
      enable-prefix-caching: false
      port: 8900
      block-size: 128
      compilation-config: {cudagraph_mode: FULL_DECODE_ONLY}
      additional-config:
        ascend_compilation_config: {enable_npugraph_ex: true, enable_static_kernel: false}
        enable_cpu_binding: true
        enable_dsa_cp: true
        multistream_overlap_shared_expert: true
    env: {HCCL_BUFFSIZE: 1024}
    roles:
      server: {}

  deepseek-v4-flash-w8a8-vllm-910b-4p1d:
    summary: W8A8, vLLM, 4P1D
    hardware: 910b
    source: vllm-project/vllm-ascend @182b75ea, docs/source/tutorials/models/DeepSeek-V4-Flash.md, section 5.2.2
    requires: [Atlas A2 with 64 GB cards, the vllm-ascend image, W8A8 MTP weights, Mooncake]
    notes:
      - The page gives no proxy command. The proxy and its port are those of vllm-ascend's P/D guide, which it links to.
      - The page deletes ~/ascend/log before each start. This preset leaves the logs.
    nic: eth0
    flags:
      host: 0.0.0.0
      port: 7100
      data-parallel-rpc-port: 12321
      tensor-parallel-size: 1
      seed: 1024
      max-model-len: 135000
      block-size: 128
      disable-hybrid-kv-cache-manager: false
      trust-remote-code: true
      kv-transfer-config: {kv_connector: MooncakeHybridConnector, kv_port: "30000", engine_id: "0"}
    env:
      ftp_proxy: null
      VLLM_RPC_TIMEOUT: 3600000
      VLLM_EXECUTE_MODEL_TIMEOUT_SECONDS: 30000
      HCCL_EXEC_TIMEOUT: 204
      HCCL_CONNECT_TIMEOUT: 1200
      HCCL_IF_IP: ${host.address}
      GLOO_SOCKET_IFNAME: ${nic}
      TP_SOCKET_IFNAME: ${nic}
      HCCL_SOCKET_IFNAME: ${nic}
      HCCL_BUFFSIZE: 1024
    roles:
      prefill:
        instances: 4
        processes: 8
        flags:
          max-num-batched-tokens: 4096
          max-num-seqs: 16
          enforce-eager: true
          additional-config: {enable_cpu_binding: true, enable_shared_expert_dp: true}
      decode:
        nodes: 4
        processes: 8
        flags:
          max-num-batched-tokens: 60
          max-num-seqs: 30
          enable-prefix-caching: false
          compilation-config: {cudagraph_mode: FULL_DECODE_ONLY}
          additional-config:
            ascend_compilation_config: {enable_npugraph_ex: true, enable_static_kernel: false}
            enable_cpu_binding: true
            multistream_overlap_shared_expert: true
            recompute_scheduler_enable: true
      router:
        flags: {host: "${host.address}", port: 1999}

  deepseek-v4-flash-w8a8-vllm-910c:
    summary: W8A8, vLLM
    hardware: 910c
    source: vllm-project/vllm-ascend @182b75ea, docs/source/tutorials/models/DeepSeek-V4-Flash.md, section 5.1 (A3)
    requires: [Atlas A3, the vllm-ascend image for A3, W8A8 MTP weights]
    flags:
      max-model-len: 1048576
      max-num-batched-tokens: 10240
      api-server-count: 1
      max-num-seqs: 64
      data-parallel-size: 4
      tensor-parallel-size: 4
      port: 8900
      block-size: 32
      compilation-config: {cudagraph_mode: FULL_DECODE_ONLY}
      additional-config:
        ascend_compilation_config: {enable_npugraph_ex: true, enable_static_kernel: false}
        enable_cpu_binding: true
        multistream_overlap_shared_expert: true
    env: {HCCL_BUFFSIZE: 1024, VLLM_PREFIX_CACHE_RETENTION_INTERVAL: 4096}
    roles:
      server: {}

  deepseek-v4-flash-w8a8-vllm-910c-1p1d:
    summary: W8A8, vLLM, 1P1D
    hardware: 910c
    source: vllm-project/vllm-ascend @182b75ea, docs/source/tutorials/models/DeepSeek-V4-Flash.md, section 5.2.1 (A3)
    requires: [Atlas A3, the vllm-ascend image for A3, W8A8 MTP weights, Mooncake]
    notes:
      - >-
        kv_port starts at 36000, not at the page's lower port: on 16 chips the transport takes 20000-35999 at random, as
        vllm-ascend's P/D guide warns.
      - The page gives no proxy command. The proxy and its port are those of vllm-ascend's P/D guide, which it links to.
    nic: eth0
    flags:
      host: 0.0.0.0
      port: 7100
      data-parallel-rpc-port: 12321
      seed: 1024
      max-model-len: 1048576
      disable-hybrid-kv-cache-manager: false
      trust-remote-code: true
      block-size: 32
      kv-transfer-config: {kv_connector: MooncakeHybridConnector, kv_port: "36000", engine_id: "0"}
    env:
      HCCL_IF_IP: ${host.address}
      GLOO_SOCKET_IFNAME: ${nic}
      TP_SOCKET_IFNAME: ${nic}
      HCCL_SOCKET_IFNAME: ${nic}
      VLLM_RPC_TIMEOUT: 3600000
      VLLM_EXECUTE_MODEL_TIMEOUT_SECONDS: 30000
      HCCL_EXEC_TIMEOUT: 204
    roles:
      prefill:
        processes: 4
        flags:
          tensor-parallel-size: 4
          max-num-batched-tokens: 8192
          max-num-seqs: 16
          enforce-eager: true
          additional-config: {enable_cpu_binding: true, enable_shared_expert_dp: true, enable_dsa_cp: true}
        env:
          HCCL_CONNECT_TIMEOUT: 120
          HCCL_BUFFSIZE: 2560
          VLLM_PREFIX_CACHE_RETENTION_INTERVAL: 4096
      decode:
        processes: 16
        flags:
          tensor-parallel-size: 1
          max-num-batched-tokens: 120
          max-num-seqs: 60
          enable-prefix-caching: false
          compilation-config: {cudagraph_mode: FULL_DECODE_ONLY}
          additional-config:
            ascend_compilation_config: {enable_npugraph_ex: true, enable_static_kernel: false}
            enable_cpu_binding: true
            multistream_overlap_shared_expert: true
            recompute_scheduler_enable: true
        env: {HCCL_CONNECT_TIMEOUT: 1200, HCCL_BUFFSIZE: 1024}
      router:
        flags: {host: "${host.address}", port: 1999}
