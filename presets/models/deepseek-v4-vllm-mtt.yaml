format: 1
hardware: mtt
engine: vllm
python: python3
flags:
  trust-remote-code: true
  tensor-parallel-size: 8
  port: 8000
  kv-cache-dtype: fp8
  enable-prefix-caching: false
  attention-backend: FLASHMLA
  async-scheduling: true
  hf-overrides: {expert_dtype: fp8}
env: {VLLM_PLUGINS: "musa,musa_custom_ops", VLLM_WORKER_MULTIPROC_METHOD: spawn}
roles:
  server: {}

variants:
  deepseek-v4-flash-fp8-vllm-mtt:
    model: DeepSeek-V4-Flash
    summary: FP8, vLLM, DSpark
    engine_version: 0.28.0
    source: MooreThreads/vllm-musa @38c7ea93, docs/cookbook/deepseek/deepseek-v4-flash-731.md, "Single node"
    requires:
      - 8 S5000 cards
      - vllm-musa 0.1.28 (published with MUSA driver 5.2.0)
      - the DeepSeek-V4-Flash-0731-FP8-mt weights
    model_path: /models/DeepSeek-V4-Flash-0731-FP8-mt
    flags:
      served-model-name: DeepSeek-V4-Flash
      max-model-len: 8192
      max-num-seqs: 64
      max-num-batched-tokens: 8192
      gpu-memory-utilization: 0.90
      speculative-config: {method: dspark, num_speculative_tokens: 4}
      compilation-config:
        mode: NONE
        cudagraph_mode: FULL_DECODE_ONLY
        cudagraph_capture_sizes: [5, 10, 15, 20, 25, 30, 35, 40, 45, 50, 55, 60, 65, 70, 75, 80, 85, 90, 95, 100, 105,
          110, 115, 120, 125, 130, 135, 140, 145, 150, 155, 160, 200, 240, 280, 320]

  deepseek-v4.1-flash-fp8-vllm-mtt:
    model: DeepSeek-V4.1-Flash
    summary: FP8, vLLM, DSpark
    engine_version: 0.32.0-dev
    source: >-
      MooreThreads/vllm-musa @79765b76, docs/cookbook/deepseek/deepseek-v4.1-flash-1017-fp8.md, "DSpark Adaptive-5"
    requires:
      - 8 S5000 cards
      - vllm-musa's v0.32.0-dev branch, with FlashMLA
      - FP8 weights that you convert with the model's inference/convert.py
    model_path: /models/DeepSeek-V4.1-Flash-1017-FP8
    flags:
      tokenizer-mode: deepseek_v41
      reasoning-parser: deepseek_v41
      limit-mm-per-prompt: {image: 0}
      served-model-name: DeepSeek-V4.1-Flash
      max-model-len: 6144
      max-num-seqs: 16
      max-num-batched-tokens: 4096
      gpu-memory-utilization: 0.93
      enable-chunked-prefill: true
      compilation-config:
        mode: NONE
        cudagraph_mode: FULL_DECODE_ONLY
        max_cudagraph_capture_size: 64
        cudagraph_capture_sizes: [1, 2, 4, 8, 16, 32, 64]
        cudagraph_copy_inputs: false
      speculative-config:
        method: dspark
        num_speculative_tokens: 5
        draft_sample_method: greedy
        enable_adaptive_verification: true
    env: {VLLM_USE_V2_MODEL_RUNNER: 1, PYTHONUNBUFFERED: 1}
