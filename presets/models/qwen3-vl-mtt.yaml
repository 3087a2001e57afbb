format: 1
hardware: mtt
engine: sglang
engine_version: "in the vendor's MUSA image (the guide names no version)"
source: Moore Threads guide "Qwen3 VL 模型部署"
transformers: 4.57.0
requires: [the vendor's SGLang image, FP8 weights]
flags:
  trust-remote-code: true
  cuda-graph-max-bs: 256
  disable-overlap-schedule: true
  tp-size: 1
  mem-fraction-static: 0.8
  attention-backend: fa3
  mm-attention-backend: fa3
  linear-attn-backend: flashinfer
  tokenizer-backend: fastokens
  sampling-backend: flashinfer
  dist-init-addr: 127.0.0.1:5123
  nnodes: ${nodes}
  node-rank: ${rank}
  chunked-prefill-size: -1
  port: 42244
  host: 0.0.0.0
  decode-log-interval: 1
env:
  LD_LIBRARY_PATH: "/usr/lib/x86_64-linux-gnu/:/usr/local/musa/lib:"
  MUSA_LAUNCH_BLOCKING: 0
  MUSA_ENABLE_LLC_OPT: 1
  MCCL_IB_GID_INDEX: 3
  MCCL_NET_SHARED_BUFFERS: 0
  MCCL_PROTOS: 2
  GLOO_SOCKET_IFNAME: ${nic}
  TP_SOCKET_IFNAME: ${nic}
  SGLANG_TORCH_PROFILER_DIR: /tmp/traces
  VLLM_PATCH_MUSA_CUSTOM_OPS: 1
  SGLANG_USE_CUDA_IPC_TRANSPORT: 1
  SGLANG_USE_IPC_POOL_HANDLE_CACHE: 1
roles:
  server: {}
warnings:
  - about: [served-model-name]
    text: The model's id in the API is its path. Set served-model-name for a shorter one.
  - about: [linear-attn-backend, tokenizer-backend]
    text: Upstream SGLang 0.5.9 rejects linear-attn-backend and tokenizer-backend; 0.5.12 accepts them.

variants:
  qwen3-vl-2b-mtt:
    model: Qwen3-VL-2B
    shape: {num_attention_heads: 16}
    summary: FP8
    model_path: /data/models/Qwen3-VL-2B-Instruct-FP8/
    flags: &small-flags
      pp-size: 1
      moe-runner-backend: auto
    env: &small-env
      TORCH_MCCL_HEARTBEAT_TIMEOUT_SEC: 3600
      SGLANG_MUSA_DISABLE_TILELANG_DEEPGEMM_PREPROCESS: 1
    warnings: &small-warnings
      - &shared-ports
        about: [port, MUSA_VISIBLE_DEVICES]
        text: >-
          The 2B, 4B, 8B and 30B presets all start at card 0 on ports 42244 and 5123.
          To run two on a host, change port, dist-init-addr and MUSA_VISIBLE_DEVICES.
      - about: [tool-call-parser, reasoning-parser]
        text: The guide sets no tool-call or reasoning parser here, so tool calls come back as plain text.
  qwen3-vl-4b-mtt:
    model: Qwen3-VL-4B
    shape: {num_attention_heads: 32}
    summary: FP8
    model_path: /data/models/Qwen3-VL-4B-Instruct-FP8/
    flags: *small-flags
    env: *small-env
    warnings: *small-warnings
  qwen3-vl-8b-mtt:
    model: Qwen3-VL-8B
    shape: {num_attention_heads: 32}
    summary: FP8
    model_path: /data/models/Qwen3-VL-8B-Instruct-FP8/
    flags: *small-flags
    env: *small-env
    warnings: *small-warnings
  qwen3-vl-30b-a3b-mtt:
    model: Qwen3-VL-30B-A3B
    shape: {num_attention_heads: 32, num_experts: 128}
    summary: FP8
    model_path: /data/models/Qwen3-VL-30B-A3B-Instruct-FP8/
    flags:
      cuda-graph-max-bs: 512
      tp-size: 2
      ep-size: 2
      pp-size: 1
      moe-runner-backend: auto
      max-prefill-tokens: 4096
      reasoning-parser: qwen3
      tool-call-parser: qwen
    env: *small-env
    warnings: [*shared-ports]
  qwen3-vl-32b-mtt:
    model: Qwen3-VL-32B
    shape: {num_attention_heads: 64}
    summary: FP8
    model_path: /data/models/Qwen3-VL-32B-Instruct-FP8/
    flags:
      tp-size: 4
      dp-size: 1
      dist-init-addr: 127.0.0.1:50122
      port: 31000
      reasoning-parser: qwen3
      tool-call-parser: qwen
    env:
      LD_LIBRARY_PATH: "/usr/local/musa/lib:/usr/lib/x86_64-linux-gnu/:/usr/local/musa/lib:"
    warnings:
      - about: [port]
        text: Port 31000 is also the port of the MiniMax-M3 1P1D router.
