format: 1
id: deepseek-v3.2-w8a8-910c-1p1d
model: DeepSeek-V3.2
summary: W8A8, 1P1D
hardware: 910c
engine: sglang
engine_version: at Ascend/sglang bf186cf8fc (2026-06-15)
source: SGLang Ascend best practice @bf186cf8, deepseek_v3_2.mdx, "DeepSeek-V3.2 W8A8 1P1D 32P IN128K OUT1K 26ms"
requires: [Atlas 800I A3, CANN 9.0.0, W8A8 weights, memfabric-hybrid]
notes:
  - >-
    The page leaves out trust-remote-code, attention-backend and device, which the harness of the vendor's test for it
    adds (Ascend/sglang @59cd2cdb).
model_path: /data/models/DeepSeek-V3.2-W8A8
published:
  weights: modelscope:vllm-ascend/DeepSeek-V3.2-W8A8
nic: eth0
container: # As SGLang's Ascend model pages create it.
  options: [--privileged, --shm-size=16g]
  mounts: [/usr/local/Ascend/driver, /usr/local/Ascend/firmware, /var/queue_schedule]
flags:
  host: ${host.address}
  trust-remote-code: true
  attention-backend: ascend
  device: npu
  tp-size: 32
  watchdog-timeout: 9000
  disable-radix-cache: true
  chunked-prefill-size: -1
  max-prefill-tokens: 68000
  moe-a2a-backend: deepep
  quantization: modelslim
  disaggregation-transfer-backend: ascend
  moe-dense-tp-size: 1
  speculative-algorithm: NEXTN
  speculative-eagle-topk: 1
env:
  PYTORCH_NPU_ALLOC_CONF: expandable_segments:True
  SGLANG_SET_CPU_AFFINITY: 1
  STREAMS_PER_DEVICE: 32
  ASCEND_MF_STORE_URL: tcp://${first.address}:24670
  GLOO_SOCKET_IFNAME: ${nic}
  HCCL_SOCKET_IFNAME: ${nic}
roles:
  prefill:
    nodes: 2
    flags:
      port: 8000
      disaggregation-bootstrap-port: 8998
      mem-fraction-static: 0.73
      max-running-requests: 1
      deepep-mode: normal
      disable-cuda-graph: true
      enable-nsa-prefill-context-parallel: true
      nsa-prefill-cp-mode: in-seq-split
      attn-cp-size: 32
      speculative-num-steps: 1
      speculative-num-draft-tokens: 2
    env:
      DEEP_NORMAL_MODE_USE_INT8_QUANT: 1
      HCCL_BUFFSIZE: 1200
      TASK_QUEUE_ENABLE: 2
  decode:
    nodes: 2
    flags:
      port: 8001
      dp-size: 8
      ep-size: 32
      enable-dp-attention: true
      enable-dp-lm-head: true
      mem-fraction-static: 0.79
      max-running-requests: 32
      cuda-graph-max-bs: 4
      deepep-mode: low_latency
      speculative-num-steps: 3
      speculative-num-draft-tokens: 4
    env:
      HCCL_BUFFSIZE: 400
      SGLANG_DEEPEP_NUM_MAX_DISPATCH_TOKENS_PER_RANK: 8
      SGLANG_ENABLE_OVERLAP_PLAN_STREAM: 1
      SGLANG_ENABLE_SPEC_V2: 1
      SGLANG_SCHEDULER_SKIP_ALL_GATHER: 1
      TASK_QUEUE_ENABLE: 0
  router:
    flags:
      policy: cache_aware
      host: 127.0.0.1
      port: 6688
      mini-lb: true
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
