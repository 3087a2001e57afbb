format: 1
id: qwen3.6-35b-a3b-910c
model: Qwen3.6-35B-A3B
summary: BF16, MTP
hardware: 910c
engine: sglang
engine_version: at Ascend/sglang bf186cf8fc (2026-06-15)
source: SGLang Ascend best practice @bf186cf8, qwen3_6_35b_a3b.mdx, "Qwen3.6-35B-A3B 1P IN64K OUT1K PREFIX90 50ms"
requires: [Atlas 800I A3, CANN 9.0.0, BF16 weights]
model_path: /data/models/Qwen3.6-35B-A3B
published:
  weights: modelscope:Qwen/Qwen3.6-35B-A3B
container: # As SGLang's Ascend model pages create it.
  options: [--privileged, --shm-size=16g]
  mounts: [/usr/local/Ascend/driver, /usr/local/Ascend/firmware, /var/queue_schedule]
flags:
  host: 127.0.0.1
  port: 6688
  tp-size: 2
  nnodes: ${nodes}
  attention-backend: ascend
  device: npu
  chunked-prefill-size: -1
  max-prefill-tokens: 65536
  trust-remote-code: true
  enable-prefill-delayer: true
  mamba-scheduler-strategy: extra_buffer
  max-running-requests: 42
  max-mamba-cache-size: 210
  mem-fraction-static: 0.71
  cuda-graph-bs: [2, 8, 16, 24, 32, 36, 40, 42]
  enable-multimodal: true
  mm-attention-backend: ascend_attn
  dtype: bfloat16
  mamba-ssm-dtype: bfloat16
  speculative-algorithm: NEXTN
  speculative-num-steps: 3
  speculative-eagle-topk: 1
  speculative-num-draft-tokens: 4
env:
  ASCEND_USE_FIA: 1
  GDN_ATTN_BACKEND_TRITON: 1
  GLOO_SOCKET_IFNAME: ${nic}
  HCCL_BUFFSIZE: 300
  HCCL_OP_EXPANSION_MODE: AIV
  HCCL_SOCKET_IFNAME: ${nic}
  PYTORCH_NPU_ALLOC_CONF: expandable_segments:True
  SGLANG_ENABLE_OVERLAP_PLAN_STREAM: 0
  SGLANG_ENABLE_SPEC_V2: 1
  SGLANG_SET_CPU_AFFINITY: 1
  STREAMS_PER_DEVICE: 32
roles:
  server: {}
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
