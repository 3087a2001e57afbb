format: 1
model: DeepSeek-R1
hardware: 910c
engine: sglang
engine_version: at Ascend/sglang bf186cf8fc (2026-06-15)
container: # As SGLang's Ascend model pages create it.
  options: [--privileged, --shm-size=16g]
  mounts: [/usr/local/Ascend/driver, /usr/local/Ascend/firmware, /var/queue_schedule]
flags:
  quantization: modelslim
  enable-dp-attention: true
  speculative-algorithm: NEXTN
  speculative-eagle-topk: 1
  dtype: bfloat16
env:
  GLOO_SOCKET_IFNAME: ${nic}
  HCCL_SOCKET_IFNAME: ${nic}
  PYTORCH_NPU_ALLOC_CONF: expandable_segments:True
  SGLANG_NPU_USE_MLAPO: 1
  SGLANG_USE_FIA_NZ: 1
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
  deepseek-r1-w4a8-910c:
    summary: W4A8, MTP
    source: SGLang Ascend best practice @bf186cf8, deepseek_r1.mdx, "DeepSeek-R1 W4A8 8P IN3K5 OUT1K5 50.36ms"
    requires: [Atlas 800I A3, CANN 9.0.0, W4A8 weights]
    model_path: /data/models/DeepSeek-R1-W4A8
    flags:
      host: 127.0.0.1
      port: 6688
      tp-size: 16
      trust-remote-code: true
      attention-backend: ascend
      device: npu
      watchdog-timeout: 9000
      cuda-graph-bs: [4, 8, 12, 14]
      mem-fraction-static: 0.77
      max-running-requests: 224
      context-length: 8188
      disable-radix-cache: true
      chunked-prefill-size: -1
      max-prefill-tokens: 3000
      moe-a2a-backend: deepep
      deepep-mode: auto
      dp-size: 16
      enable-dp-lm-head: true
      speculative-num-steps: 3
      speculative-num-draft-tokens: 4
    env:
      DEEPEP_NORMAL_LONG_SEQ_PER_ROUND_TOKENS: 512
      DEEPEP_NORMAL_LONG_SEQ_ROUND: 10
      DEEP_NORMAL_MODE_USE_INT8_QUANT: 1
      HCCL_BUFFSIZE: 1200
      SGLANG_DEEPEP_NUM_MAX_DISPATCH_TOKENS_PER_RANK: 56
      SGLANG_ENABLE_OVERLAP_PLAN_STREAM: 1
      SGLANG_ENABLE_SPEC_V2: 1
      SGLANG_PREFILL_DELAYER_MAX_DELAY_PASSES: 200
      SGLANG_SCHEDULER_DECREASE_PREFILL_IDLE: 1
    roles:
      server: {}

  deepseek-r1-w8a8-910c-2p1d:
    published:
      weights: modelscope:vllm-ascend/DeepSeek-R1-W8A8
    summary: W8A8, 2P1D
    source: SGLang Ascend best practice @bf186cf8, deepseek_r1.mdx, "DeepSeek-R1 W8A8 2P1D 32P IN3K5 OUT1K5 50ms"
    requires: [Atlas 800I A3, CANN 9.0.0, W8A8 weights, memfabric-hybrid]
    notes:
      - >-
        Both prefill instances use bootstrap port 8998, where the page counts up from it. They are on different hosts,
        and the router is told each port.
      - >-
        The page leaves out disaggregation-transfer-backend, trust-remote-code, attention-backend and device, which the
        harness of the vendor's test for it adds (Ascend/sglang @59cd2cdb). Without the first, SGLang loads Mooncake,
        which its NPU image lacks.
    model_path: /data/models/DeepSeek-R1-W8A8
    nic: eth0
    flags:
      host: ${host.address}
      trust-remote-code: true
      attention-backend: ascend
      device: npu
      disaggregation-transfer-backend: ascend
      moe-a2a-backend: ascend_fuseep
      speculative-num-steps: 1
      speculative-num-draft-tokens: 2
      disable-shared-experts-fusion: true
    env:
      HCCL_OP_EXPANSION_MODE: AIV
      SGLANG_NPU_USE_MULTI_STREAM: 1
      SGLANG_SET_CPU_AFFINITY: 1
      ASCEND_MF_STORE_URL: tcp://${first.address}:24670
    roles:
      prefill:
        instances: 2
        flags:
          port: 8000
          disaggregation-bootstrap-port: 8998
          node-rank: ${rank}
          nnodes: ${nodes}
          tp-size: 16
          mem-fraction-static: 0.778
          max-running-requests: 16
          disable-radix-cache: true
          chunked-prefill-size: -1
          max-prefill-tokens: 60000
          deepep-mode: normal
          dp-size: 4
          enable-attn-tp-input-scattered: true
        env:
          DEEP_NORMAL_MODE_USE_INT8_QUANT: 1
          HCCL_BUFFSIZE: 800
          SGLANG_DEEPEP_NUM_MAX_DISPATCH_TOKENS_PER_RANK: 131072
          SGLANG_NPU_FUSED_MOE_MODE: 2
          SGLANG_USE_AG_AFTER_QLORA: 1
          TASK_QUEUE_ENABLE: 2
      decode:
        nodes: 2
        flags:
          port: 8001
          tp-size: 32
          dp-size: 32
          mem-fraction-static: 0.82
          max-running-requests: 1024
          deepep-mode: low_latency
          moe-dense-tp-size: 1
          cuda-graph-bs: [2, 4, 6, 8, 10, 12, 14, 16, 18, 20, 22, 24, 26, 28, 30, 32]
          watchdog-timeout: 9000
          context-length: 8192
          tokenizer-worker-num: 4
          prefill-round-robin-balance: true
          load-balance-method: round_robin
        env:
          HCCL_BUFFSIZE: 600
          SGLANG_DEEPEP_NUM_MAX_DISPATCH_TOKENS_PER_RANK: 64
          SGLANG_ENABLE_OVERLAP_PLAN_STREAM: 1
          SGLANG_ENABLE_SPEC_V2: 1
          SGLANG_LM_HEAD_TP: 8
          SGLANG_NPU_FUSED_MOE_MODE: 1
          TASK_QUEUE_ENABLE: 1
      router:
        flags:
          policy: cache_aware
          host: 127.0.0.1
          port: 6688
          mini-lb: true
        env: {SGLANG_DP_ROUND_ROBIN: 1}
