format: 1
model: GLM-5.1
hardware: 910c
engine: sglang
engine_version: at Ascend/sglang bf186cf8fc (2026-06-15)
model_path: /data/models/GLM-5.1-W4A8
published:
  weights: modelscope:Eco-Tech/GLM-5.1-w4a8
nic: eth0
container: # As SGLang's Ascend model pages create it.
  options: [--privileged, --shm-size=16g]
  mounts: [/usr/local/Ascend/driver, /usr/local/Ascend/firmware, /var/queue_schedule]
flags:
  attention-backend: ascend
  device: npu
  served-model-name: glm-5
  quantization: modelslim
  speculative-draft-model-quantization: unquant
  moe-a2a-backend: deepep
env:
  GLOO_SOCKET_IFNAME: ${nic}
  HCCL_SOCKET_IFNAME: ${nic}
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
  glm-5.1-w4a8-910c-2node:
    summary: W4A8, 2 nodes
    source: SGLang Ascend best practice @bf186cf8, glm5_1.mdx, "GLM-5.1 W4A8 16P IN3K5 OUT1K5 50ms"
    requires: [Atlas 800I A3, CANN 9.0.0, W4A8 weights]
    notes:
      - >-
        The page sets nnodes 2 with no node-rank or dist-init-addr, without which the nodes cannot meet. Both are
        derived here.
    flags:
      host: 127.0.0.1
      port: 6688
      tp-size: 32
      dp-size: 16
      enable-dp-attention: true
      chunked-prefill-size: 65536
      max-prefill-tokens: 280000
      trust-remote-code: true
      mem-fraction-static: 0.65
      cuda-graph-max-bs: 8
      max-running-requests: 128
      deepep-mode: auto
      load-balance-method: round_robin
      speculative-algorithm: NEXTN
      speculative-num-steps: 3
      speculative-eagle-topk: 1
      speculative-num-draft-tokens: 4
    env:
      DEEP_NORMAL_MODE_USE_INT8_QUANT: 1
      HCCL_BUFFSIZE: 2500
      SGLANG_DEEPEP_NUM_MAX_DISPATCH_TOKENS_PER_RANK: 32
      SGLANG_DISAGGREGATION_BOOTSTRAP_TIMEOUT: 600
      SGLANG_ENABLE_OVERLAP_PLAN_STREAM: 1
      SGLANG_ENABLE_SPEC_V2: 1
    roles:
      server: {nodes: 2}

  glm-5.1-w4a8-910c-2p1d:
    summary: W4A8, 2P1D
    source: SGLang Ascend best practice @bf186cf8, glm5_1.mdx, "GLM-5.1 W4A8 2P1D 48P IN128K OUT1K PREFIX90 50ms"
    requires: [Atlas 800I A3, CANN 9.0.0, W4A8 weights, memfabric-hybrid]
    notes:
      - >-
        Both prefill instances use bootstrap port 8998, where the page counts up from it. They are on different hosts,
        and the router is told each port.
      - >-
        The page's router names the second prefill host, which is a worker of the first instance. Here it gets the
        third, where the second instance listens.
      - >-
        The page leaves out trust-remote-code, which the harness of the vendor's test for it adds (Ascend/sglang
        @59cd2cdb).
    flags:
      host: ${host.address}
      trust-remote-code: true
      disaggregation-transfer-backend: ascend
      disable-shared-experts-fusion: true
      dtype: bfloat16
    env:
      PYTORCH_NPU_ALLOC_CONF: expandable_segments:True
      SGLANG_DISAGGREGATION_BOOTSTRAP_TIMEOUT: 1200
      SGLANG_DISAGGREGATION_WAITING_TIMEOUT: 1200
      ASCEND_MF_STORE_URL: tcp://${first.address}:24670
    roles:
      prefill:
        instances: 2
        nodes: 2
        flags:
          port: 8000
          disaggregation-bootstrap-port: 8998
          tp-size: 4
          mem-fraction-static: 0.72
          max-running-requests: 32
          chunked-prefill-size: 16384
          max-prefill-tokens: 180000
          deepep-mode: normal
          disable-cuda-graph: true
          enable-nsa-prefill-context-parallel: true
          nsa-prefill-cp-mode: in-seq-split
          attn-cp-size: 4
          enable-dp-lm-head: true
          moe-dense-tp-size: 1
          pp-size: 8
        env:
          DEEPEP_NORMAL_COMBINE_ENABLE_LONG_SEQ: 1
          DEEPEP_NORMAL_LONG_SEQ_PER_ROUND_TOKENS: 1024
          DEEPEP_NORMAL_LONG_SEQ_ROUND: 72
          DEEP_NORMAL_MODE_USE_INT8_QUANT: 1
          ENABLE_PROFILING: 0
          HCCL_BUFFSIZE: 1200
          TASK_QUEUE_ENABLE: 2
      decode:
        nodes: 2
        flags:
          port: 8001
          tp-size: 32
          dp-size: 32
          ep-size: 32
          enable-dp-attention: true
          mem-fraction-static: 0.865
          max-running-requests: 96
          deepep-mode: low_latency
          cuda-graph-bs: [1, 2, 3, 4, 5, 6]
          watchdog-timeout: 9000
          context-length: 180000
          tokenizer-worker-num: 32
          prefill-round-robin-balance: true
          load-balance-method: round_robin
          speculative-algorithm: NEXTN
          speculative-num-steps: 3
          speculative-eagle-topk: 1
          speculative-num-draft-tokens: 4
        env:
          HCCL_BUFFSIZE: 200
          SGLANG_DEEPEP_NUM_MAX_DISPATCH_TOKENS_PER_RANK: 24
          SGLANG_ENABLE_OVERLAP_PLAN_STREAM: 1
          SGLANG_ENABLE_SPEC_V2: 1
          SGLANG_SPEC_ENABLE_OVERLAP_REFLOW: 1
          TASK_QUEUE_ENABLE: 0
      router:
        flags:
          host: 127.0.0.1
          port: 6688
          policy: round_robin
