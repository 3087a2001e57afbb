format: 1
hardware: 910b
engine: sglang
engine_version: 0.1.dev9598, on CANN 8.5.0
source: Field guide "GLM-5 SGLang 910B 硬件成功部署指南和经验教训" (2026-03-02)
model: GLM-5
order: 1
requires:
  - Atlas 800 A2 with 16 910B2C cards
  - the sglang:cann8.5.0-910b-glm5 image
  - transformers 5.2.0
  - triton-ascend 3.2.0 in place of triton
  - W4A8 weights
model_path: /data/models/GLM-5-w4a8
published:
  weights: modelscope:Eco-Tech/GLM-5-w4a8
  image: cosdt-modelscope/sglang:cann8.5.0-910b-glm5
shape: {num_attention_heads: 64, n_routed_experts: 256}
graph_mib: 6257 # The 6.11 GB that the guide's capture took.
transformers: 5.2.0 # Although that SGLang pins 4.57.1.
container: # As SGLang's Ascend model pages create it.
  options: [--privileged, --shm-size=16g]
  mounts: [/usr/local/Ascend/driver, /usr/local/Ascend/firmware, /var/queue_schedule]
flags:
  attention-backend: ascend
  device: npu
  tp-size: 16
  nnodes: ${nodes}
  node-rank: ${rank}
  chunked-prefill-size: 8192
  max-prefill-tokens: 8192
  trust-remote-code: true
  host: 0.0.0.0
  mem-fraction-static: 0.7
  port: 8000
  served-model-name: glm-5-w4a8
  quantization: modelslim
  moe-a2a-backend: deepep
  deepep-mode: low_latency
  skip-server-warmup: true
env:
  HCCL_INTRA_ROCE_ENABLE: 1
  HCCL_BUFFSIZE: 1024
  HCCL_DETERMINISTIC: true
  HCCL_OP_EXPANSION_MODE: AIV
  HCCL_SOCKET_IFNAME: ${nic}
  GLOO_SOCKET_IFNAME: ${nic}
  PYTORCH_NPU_ALLOC_CONF: expandable_segments:True
  OMP_NUM_THREADS: 1
  TASK_QUEUE_ENABLE: 1
  SGLANG_BACKEND: rpc
  SGLANG_DEVICE: npu
  SGLANG_NPU_USE_MULTI_STREAM: 1
  SGLANG_SET_CPU_AFFINITY: 1
  SGLANG_ENABLE_SPEC_V2: 1
  SGLANG_ENABLE_OVERLAP_PLAN_STREAM: 1
  SGLANG_DISAGGREGATION_BOOTSTRAP_TIMEOUT: 600
  STREAMS_PER_DEVICE: 32
  VLLM_CUDAGRAPH_MODE: FULL_DECODE_ONLY
  VLLM_CUDAGRAPH_CAPTURE_SIZES: "[1,4,8,16,32,48,64]"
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
warnings:
  - about: [mem-fraction-static]
    text: The guide speaks of 32 GB cards, but its own figures need the 64 GB that a 910B2C reports.
  - about: [VLLM_CUDAGRAPH_MODE, VLLM_CUDAGRAPH_CAPTURE_SIZES]
    text: SGLang does not read the two VLLM_CUDAGRAPH variables. They are kept as the guide has them.

variants:
  glm-5-w4a8-910b:
    summary: W4A8, no graphs
    flags:
      disable-cuda-graph: true
  glm-5-w4a8-910b-graph:
    summary: W4A8, graphs
    warnings:
      - text: The guide both says that NPUs lack graphs and shows a capture that worked (72 s, 6.11 GB a card).
