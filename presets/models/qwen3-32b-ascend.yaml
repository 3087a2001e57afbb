format: 1
model: Qwen3-32B
summary: W8A8, EAGLE3
engine: sglang
engine_version: at Ascend/sglang bf186cf8fc (2026-06-15)
# The page leaves both paths and the NIC to the reader.
model_path: /data/models/Qwen3-32B-W8A8
draft_path: /data/models/Qwen3-32B-EAGLE3
published:
  weights: modelscope:vllm-ascend/Qwen3-32B-W8A8
  draft: hf:Zhihu-ai/Zhi-Create-Qwen3-32B-Eagle3
shape: {num_attention_heads: 64}
transformers: 4.51.0
container: # As SGLang's Ascend model pages create it.
  options: [--privileged, --shm-size=16g]
  mounts: [/usr/local/Ascend/driver, /usr/local/Ascend/firmware, /var/queue_schedule]
flags:
  host: 127.0.0.1
  port: 6688
  trust-remote-code: true
  nnodes: ${nodes}
  node-rank: ${rank}
  attention-backend: ascend
  device: npu
  quantization: modelslim
  max-running-requests: 101
  disable-radix-cache: true
  speculative-draft-model-quantization: unquant
  chunked-prefill-size: -1
  max-prefill-tokens: 35000
  speculative-algorithm: EAGLE3
  speculative-draft-model-path: ${draft_path}
  speculative-num-steps: 3
  speculative-eagle-topk: 1
  speculative-num-draft-tokens: 4
  tp-size: 4
  mem-fraction-static: 0.845
  cuda-graph-bs: [16, 32, 64, 72, 88, 90, 92, 94, 96, 97, 98, 99, 100, 101]
  dtype: bfloat16
env:
  GLOO_SOCKET_IFNAME: ${nic}
  HCCL_OP_EXPANSION_MODE: AIV
  HCCL_SOCKET_IFNAME: ${nic}
  PYTORCH_NPU_ALLOC_CONF: expandable_segments:True
  SGLANG_DISAGGREGATION_BOOTSTRAP_TIMEOUT: 600
  SGLANG_ENABLE_OVERLAP_PLAN_STREAM: 1
  SGLANG_ENABLE_SPEC_V2: 1
  SGLANG_NPU_USE_DEEPGEMM: 1
  SGLANG_PREFILL_DELAYER_MAX_DELAY_PASSES: 100
  SGLANG_SCHEDULER_DECREASE_PREFILL_IDLE: 1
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

variants:
  qwen3-32b-w8a8-910b:
    hardware: 910b
    source: SGLang Ascend best practice @bf186cf8, qwen3_32b.mdx, "Qwen3-32B W8A8 2P IN3K5 OUT1K5 50ms A2"
    requires: [Atlas 800I A2, CANN 9.0.0, W8A8 weights, EAGLE3 draft weights]
    warnings:
      - about: [tp-size]
        text: The page says 2 cards, but its tp-size of 4 takes four on an A2, whose cards have one chip each.
  qwen3-32b-w8a8-910c:
    hardware: 910c
    source: SGLang Ascend best practice @bf186cf8, qwen3_32b.mdx, "Qwen3-32B W8A8 2P IN3K5 OUT1K5 50ms"
    requires: [Atlas 800I A3, CANN 9.0.0, W8A8 weights, EAGLE3 draft weights]
