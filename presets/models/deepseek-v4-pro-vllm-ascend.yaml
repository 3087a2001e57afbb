format: 1
model: DeepSeek-V4-Pro
engine: vllm
engine_version: 0.23.0
model_path: /root/.cache/modelscope/hub/models/vllm-ascend/DeepSeek-V4-Pro-w4a8-mtp
published:
  weights: modelscope:Eco-Tech/DeepSeek-V4-Pro-w4a8-mtp
nic: eth0
container: {options: [--privileged, --shm-size=512g]}
flags:
  host: 0.0.0.0
  served-model-name: dsv4
  gpu-memory-utilization: 0.9
  enable-expert-parallel: true
  quantization: ascend
  tokenizer-mode: deepseek_v4
  tool-call-parser: deepseek_v4
  enable-auto-tool-choice: true
  reasoning-parser: deepseek_v4
  safetensors-load-strategy: prefetch
  speculative-config: {num_speculative_tokens: 1, method: mtp, enforce_eager: true}
env:
  HCCL_IF_IP: ${host.address}
  GLOO_SOCKET_IFNAME: ${nic}
  TP_SOCKET_IFNAME: ${nic}
  HCCL_SOCKET_IFNAME: ${nic}
  OMP_PROC_BIND: false
  OMP_NUM_THREADS: 10
  PYTORCH_NPU_ALLOC_CONF: expandable_segments:True
  HCCL_OP_EXPANSION_MODE: AIV
  TASK_QUEUE_ENABLE: 1
  LD_PRELOAD: "libjemalloc.so.2:"

variants:
  deepseek-v4-pro-w4a8-vllm-910b-4node:
    published:
      image: ascend/vllm-ascend:v0.23.0
    summary: W4A8, vLLM, 4 nodes
    hardware: 910b
    source: vllm-project/vllm-ascend @182b75ea, docs/source/tutorials/models/DeepSeek-V4-Pro.md, section 5.1 (A2)
    requires: [Atlas A2 with 64 GB cards, the vllm-ascend image, W4A8 MTP weights]
    notes:
      - >-
        The page shows one script for nodes 1 to 3, with data-parallel-start-rank 1. Here they get 1, 2 and 3, since
        each rank must be unique.
    flags:
      port: 10010
      max-model-len: 135000
      max-num-batched-tokens: 4096
      max-num-seqs: 16
      data-parallel-size: 4
      tensor-parallel-size: 8
      enable-prefix-caching: false
      block-size: 128
      additional-config:
        ascend_compilation_config: {enable_npugraph_ex: true, enable_static_kernel: false}
        enable_cpu_binding: true
        enable_shared_expert_dp: true
        multistream_overlap_shared_expert: true
      compilation-config: {cudagraph_mode: FULL_DECODE_ONLY}
      model-loader-extra-config: {enable_multithread_load: "true", num_threads: 128}
    env:
      HCCL_BUFFSIZE: 512
      ASCEND_RT_VISIBLE_DEVICES: 0,1,2,3,4,5,6,7
      ACL_OP_INIT_MODE: 1
      VLLM_ENGINE_READY_TIMEOUT_S: 3600
      HCCL_CONNECT_TIMEOUT: 7200
      ASCEND_CONNECT_TIMEOUT: 10000
      ASCEND_TRANSFER_TIMEOUT: 10000
      VLLM_RPC_TIMEOUT: 1800000
    roles:
      server: {nodes: 4}

  deepseek-v4-pro-w4a8-vllm-910b-1p1d:
    published:
      image: ascend/vllm-ascend:v0.23.0
    summary: W4A8, vLLM, 1P1D
    hardware: 910b
    source: vllm-project/vllm-ascend @182b75ea, docs/source/tutorials/models/DeepSeek-V4-Pro.md, section 5.2.2
    requires: [Atlas A2 with 64 GB cards, the vllm-ascend image, W4A8 MTP weights, Mooncake]
    notes:
      - The page gives no proxy command. The proxy and its port are those of vllm-ascend's P/D guide, which it links to.
    flags:
      port: 7100
      data-parallel-rpc-port: 12321
      seed: 1024
      max-model-len: 133072
      disable-hybrid-kv-cache-manager: false
      trust-remote-code: true
      model-loader-extra-config: {enable_multithread_load: "true", num_threads: 128}
      enable-prefix-caching: false
      kv-transfer-config: {kv_connector: MooncakeHybridConnector, kv_port: "30000", engine_id: "0"}
    env:
      VLLM_RPC_TIMEOUT: 3600000
      VLLM_EXECUTE_MODEL_TIMEOUT_SECONDS: 30000
      HCCL_EXEC_TIMEOUT: 204
      HCCL_CONNECT_TIMEOUT: 1200
      HCCL_BUFFSIZE: 1024
    roles:
      prefill:
        nodes: 4
        processes: 1
        flags:
          tensor-parallel-size: 8
          max-num-batched-tokens: 4096
          max-num-seqs: 16
          enforce-eager: true
          additional-config: {enable_cpu_binding: true, enable_shared_expert_dp: true, enable_dsa_cp: true}
      decode:
        nodes: 4
        processes: 2
        flags:
          tensor-parallel-size: 4
          max-num-batched-tokens: 120
          max-num-seqs: 60
          block-size: 128
          compilation-config: {cudagraph_mode: FULL_DECODE_ONLY}
          additional-config:
            ascend_compilation_config: {enable_npugraph_ex: true, enable_static_kernel: false}
            enable_cpu_binding: true
            recompute_scheduler_enable: true
      router:
        flags: {host: "${host.address}", port: 1999}
    options:
      tuning:
        summary: Set three sysctls for the whole host. Needs root; undone on stop.
        default: false
        warning: Tuning changes three sysctls for everyone on the host, until this deployment stops.
        tuning:
          /proc/sys/vm/swappiness: 0
          /proc/sys/kernel/numa_balancing: 0
          /proc/sys/kernel/sched_migration_cost_ns: 50000

  deepseek-v4-pro-w4a8-vllm-910c-2node:
    published:
      image: ascend/vllm-ascend:v0.23.0-a3
    summary: W4A8, vLLM, 2 nodes
    hardware: 910c
    source: vllm-project/vllm-ascend @182b75ea, docs/source/tutorials/models/DeepSeek-V4-Pro.md, section 5.1 (A3)
    requires: [Atlas A3, the vllm-ascend image for A3, W4A8 MTP weights]
    notes:
      - >-
        VLLM_ENGINE_READY_TIMEOUT_S is added, as in vllm-ascend's nightly tests. With several API servers, vLLM
        otherwise gives up on weights that take over 600 s to load.
    flags:
      max-model-len: 135000
      max-num-batched-tokens: 4096
      max-num-seqs: 32
      data-parallel-size: 2
      data-parallel-rpc-port: 13399
      tensor-parallel-size: 16
      port: 8900
      block-size: 128
      compilation-config: {cudagraph_mode: FULL_DECODE_ONLY}
      additional-config:
        ascend_compilation_config: {enable_npugraph_ex: true, enable_static_kernel: false}
        enable_cpu_binding: true
        multistream_overlap_shared_expert: true
    env: {HCCL_BUFFSIZE: 2048, VLLM_ENGINE_READY_TIMEOUT_S: 1800}
    roles:
      server: {nodes: 2}
