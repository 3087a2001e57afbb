format: 1
model: Kimi-K2.6
hardware: 910c
engine: sglang
engine_version: at Ascend/sglang bf186cf8fc (2026-06-15)
model_path: /data/models/Kimi-K2.6-W4A8
published:
  weights: modelscope:Eco-Tech/Kimi-K2.6-W4A8
container: # As SGLang's Ascend model pages create it.
  options: [--privileged, --shm-size=16g]
  mounts: [/usr/local/Ascend/driver, /usr/local/Ascend/firmware, /var/queue_schedule]
flags:
  trust-remote-code: true
  attention-backend: ascend
  device: npu
  quantization: modelslim
  dtype: bfloat16
  tp-size: 16
  enable-multimodal: true
  mm-attention-backend: ascend_attn
  sampling-backend: ascend
  moe-a2a-backend: deepep
  deepep-mode: auto
env:
  DEEP_NORMAL_MODE_USE_INT8_QUANT: 1
  GLOO_SOCKET_IFNAME: ${nic}
  HCCL_SOCKET_IFNAME: ${nic}
  PYTORCH_NPU_ALLOC_CONF: expandable_segments:True
  SGLANG_SET_CPU_AFFINITY: 1
  STREAMS_PER_DEVICE: 32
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
  kimi-k2.6-w4a8-910c:
    published:
      draft: hf:lightseekorg/kimi-k2.6-eagle3
    summary: W4A8, EAGLE3
    source: SGLang Ascend best practice @bf186cf8, kimi_k2_6.mdx, "Kimi-K2.6 W4A8 8P IN3K5 OUT1K5 50ms"
    requires: [Atlas 800I A3, CANN 9.0.0, W4A8 weights, EAGLE3 draft weights]
    notes:
      - >-
        model-loader-extra-config is one word of JSON. The page leaves it unquoted, so a shell would split it and drop
        its quotes.
    draft_path: /data/models/kimi-k2.6-eagle3
    flags:
      host: 127.0.0.1
      port: 6688
      mem-fraction-static: 0.783
      max-running-requests: 208
      chunked-prefill-size: 32768
      context-length: 6144
      max-prefill-tokens: 16384
      enable-dp-attention: true
      dp-size: 16
      cuda-graph-bs: [1, 2, 4, 8, 12, 13]
      disable-radix-cache: true
      model-loader-extra-config: {enable_multithread_load: true}
      speculative-algorithm: EAGLE3
      speculative-draft-model-path: ${draft_path}
      speculative-num-steps: 4
      speculative-eagle-topk: 1
      speculative-num-draft-tokens: 5
      speculative-draft-model-quantization: unquant
      prefill-delayer-max-delay-passes: 200
      enable-prefill-delayer: true
    env:
      HCCL_BUFFSIZE: 1200
      HCCL_OP_EXPANSION_MODE: AIV
      SGLANG_DEEPEP_NUM_MAX_DISPATCH_TOKENS_PER_RANK: 96
      SGLANG_DISAGGREGATION_BOOTSTRAP_TIMEOUT: 600
      SGLANG_ENABLE_OVERLAP_PLAN_STREAM: 1
      SGLANG_ENABLE_SPEC_V2: 1
    roles:
      server: {}

  kimi-k2.6-w4a8-910c-1p1d:
    summary: W4A8, 1P1D
    source: SGLang Ascend best practice @bf186cf8, kimi_k2_6.mdx, "Kimi-K2.6 W4A8 1P1D 16P IN64K OUT1K5 PREFIX90 100ms"
    requires: [Atlas 800I A3, CANN 9.0.0, W4A8 weights, memfabric-zbal, memfabric-hybrid]
    nic: eth0
    flags:
      host: ${host.address}
      disaggregation-transfer-backend: ascend
      nnodes: ${nodes}
      max-running-requests: 2
    env: {SGLANG_DISAGGREGATION_BOOTSTRAP_TIMEOUT: 60, ASCEND_MF_STORE_URL: "tcp://${first.address}:24670"}
    roles:
      prefill:
        flags:
          port: 8000
          disaggregation-bootstrap-port: 8998
          node-rank: ${rank}
          mem-fraction-static: 0.78
          chunked-prefill-size: 16384
          prefill-max-requests: 2
          max-prefill-tokens: 65536
        env:
          HCCL_BUFFSIZE: 8
          SGLANG_ENABLE_TP_MEMORY_INBALANCE_CHECK: 0
          SGLANG_ZBAL_BOOTSTRAP_URL: tcp://127.0.0.1:24699
          SGLANG_ZBAL_LOCAL_MEM_SIZE: 61184
          ZBAL_ENABLE_GRAPH: 1
          ZBAL_HCCL_OP: send,recv
          ZBAL_NPU_ALLOC_CONF: use_vmm_for_static_memory:True
      decode:
        flags:
          port: 8001
          mem-fraction-static: 0.82
          enable-dp-attention: true
          dp-size: 2
          enable-dp-lm-head: true
          disable-radix-cache: true
          cuda-graph-bs: [1, 2, 4, 6, 8, 12]
        env:
          HCCL_BUFFSIZE: 1200
          SGLANG_DEEPEP_NUM_MAX_DISPATCH_TOKENS_PER_RANK: 64
          SGLANG_ENABLE_OVERLAP_PLAN_STREAM: 1
          SGLANG_ENABLE_SPEC_V2: 1
          SGLANG_NPU_USE_MLAPO: 1
          SGLANG_NPU_USE_MULTI_STREAM: 1
      router:
        flags:
          host: 127.0.0.1
          port: 6688
          policy: cache_aware
