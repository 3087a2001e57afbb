format: 1
engine: vllm
engine_version: 0.23.0
nic: eth0
container: {options: [--privileged]}
flags:
  host: 0.0.0.0
  quantization: ascend
  trust-remote-code: true
  enable-prefix-caching: false
  seed: 1024
  tensor-parallel-size: 4
  enable-expert-parallel: true
  enable-auto-tool-choice: true
  tool-call-parser: kimi_k2
  reasoning-parser: kimi_k2
env:
  HCCL_IF_IP: ${host.address}
  GLOO_SOCKET_IFNAME: ${nic}
  TP_SOCKET_IFNAME: ${nic}
  HCCL_SOCKET_IFNAME: ${nic}
  LD_PRELOAD: "libjemalloc.so.2:"
  HCCL_OP_EXPANSION_MODE: AIV
  PYTORCH_NPU_ALLOC_CONF: expandable_segments:True
  OMP_PROC_BIND: false
  OMP_NUM_THREADS: 1
  TASK_QUEUE_ENABLE: 1
options:
  tuning:
    summary: Set the CPU governor and three sysctls for the whole host. Needs root; undone on stop.
    default: false
    warning: Tuning changes the CPU governor and three sysctls for everyone on the host, until this deployment stops.
    tuning:
      /sys/devices/system/cpu/cpu*/cpufreq/scaling_governor: performance
      /proc/sys/vm/swappiness: 0
      /proc/sys/kernel/numa_balancing: 0
      /proc/sys/kernel/sched_migration_cost_ns: 50000

variants:
  kimi-k2.5-w4a8-vllm-910b-2node:
    published:
      weights: modelscope:Eco-Tech/Kimi-K2.5-W4A8
      draft: hf:lightseekorg/kimi-k2.5-eagle3
      image: ascend/vllm-ascend:v0.23.0
    model: Kimi-K2.5
    summary: W4A8, vLLM, 2 nodes
    hardware: 910b
    source: vllm-project/vllm-ascend @182b75ea, docs/source/tutorials/models/Kimi-K2.5.md, section 5.2
    requires:
      - Atlas A2 with 64 GB cards
      - the vllm-ascend image
      - W4A8 weights
      - EAGLE3 draft weights
    notes:
      - >-
        VLLM_ENGINE_READY_TIMEOUT_S is added, as in vllm-ascend's nightly tests. With several API servers, vLLM
        otherwise gives up on weights that take over 600 s to load.
    model_path: /data/models/Kimi-K2.5-w4a8
    draft_path: /data/models/kimi-k2.5-eagle3
    flags:
      port: 8088
      served-model-name: kimi_k25
      allowed-local-media-path: /
      data-parallel-size: 4
      data-parallel-rpc-port: 13389
      max-num-seqs: 16
      max-model-len: 32768
      max-num-batched-tokens: 16384
      gpu-memory-utilization: 0.9
      compilation-config: {cudagraph_mode: FULL_DECODE_ONLY}
      speculative-config: {method: eagle3, model: "${draft_path}", num_speculative_tokens: 3}
      mm-encoder-tp-mode: data
    env:
      HCCL_INTRA_PCIE_ENABLE: 1
      HCCL_INTRA_ROCE_ENABLE: 0
      HCCL_BUFFSIZE: 1024
      VLLM_ASCEND_ENABLE_MLAPO: 1
      VLLM_ASCEND_BALANCE_SCHEDULING: 1
      VLLM_ENGINE_READY_TIMEOUT_S: 1800
    roles:
      server: {nodes: 2}
    warnings:
      - about: [allowed-local-media-path]
        text: >-
          As published, a request may name any media file on the hosts. Set allowed-local-media-path to one folder, or
          to null.

  kimi-k2.6-w4a8-vllm-910c-2p1d:
    published:
      weights: modelscope:Eco-Tech/Kimi-K2.6-W4A8
      draft: hf:lightseekorg/kimi-k2.6-eagle3
      image: ascend/vllm-ascend:v0.23.0-a3
    model: Kimi-K2.6
    summary: W4A8, vLLM, 2P1D
    hardware: 910c
    source: vllm-project/vllm-ascend @182b75ea, docs/source/tutorials/models/Kimi-K2.6.md, section 5.2
    requires:
      - Atlas A3
      - the vllm-ascend image for A3
      - W4A8 weights
      - Mooncake
      - EAGLE3 draft weights
    notes:
      - >-
        The page gives the second decode node a kv_port and an engine_id of its own. Here the instance has one of each,
        as on vllm-ascend's other P/D pages; each rank adds its own offset.
      - use_ascend_direct is left out. Only the page's first prefill node has it, and vllm-ascend does not read it.
      - >-
        kv_port starts at 36000, not at the page's lower port: on 16 chips the transport takes 20000-35999 at random, as
        vllm-ascend's P/D guide warns.
    model_path: /data/models/Kimi-K2.6-W4A8
    draft_path: /data/models/kimi-k2.6-eagle3
    flags:
      port: 7100
      data-parallel-rpc-port: 12321
      served-model-name: kimi_k26
      kv-transfer-config: {kv_connector: MooncakeConnectorV1, kv_port: "36000", engine_id: "0"}
    env:
      VLLM_RPC_TIMEOUT: 3600000
      VLLM_EXECUTE_MODEL_TIMEOUT_SECONDS: 30000
      HCCL_EXEC_TIMEOUT: 204
      HCCL_CONNECT_TIMEOUT: 120
      LD_LIBRARY_PATH: "/usr/local/Ascend/ascend-toolkit/latest/python/site-packages/mooncake:"
    roles:
      prefill:
        instances: 2
        processes: 4
        flags:
          max-num-seqs: 1
          max-model-len: 133120
          max-num-batched-tokens: 16384
          gpu-memory-utilization: 0.92
          enforce-eager: true
          additional-config: {recompute_scheduler_enable: true, enable_shared_expert_dp: true}
          mm-encoder-tp-mode: data
        env: {HCCL_BUFFSIZE: 1536}
      decode:
        nodes: 2
        processes: 4
        flags:
          max-num-seqs: 8
          max-model-len: 133720
          max-num-batched-tokens: 32
          gpu-memory-utilization: 0.91
          compilation-config: {cudagraph_mode: FULL_DECODE_ONLY}
          additional-config: {recompute_scheduler_enable: true, multistream_overlap_shared_expert: true}
          speculative-config: {method: eagle3, model: "${draft_path}", num_speculative_tokens: 3}
        env: {HCCL_BUFFSIZE: 800, VLLM_ASCEND_ENABLE_MLAPO: 1}
      router:
        flags: {port: 1999, host: "${host.address}"}
