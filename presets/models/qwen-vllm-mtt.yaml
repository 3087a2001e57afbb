format: 1
hardware: mtt
engine: vllm
python: python3
flags:
  trust-remote-code: true
  max-model-len: 8192
  enable-prefix-caching: false
env:
  VLLM_PLUGINS: musa,musa_custom_ops
  VLLM_WORKER_MULTIPROC_METHOD: spawn
  PYTHONUNBUFFERED: 1
  SAFETENSORS_FAST_GPU: 1
roles:
  server: {}

variants:
  qwen3-next-80b-a3b-vllm-mtt:
    published:
      weights: modelscope:Qwen/Qwen3-Next-80B-A3B-Instruct
    model: Qwen3-Next-80B-A3B
    summary: BF16, vLLM
    engine_version: 0.28.0
    source: MooreThreads/vllm-musa @070c0ea0, docs/cookbook/qwen/qwen3-next-80b-a3b-instruct.md, "Launching the server"
    requires: [8 S5000 cards, vllm-musa 0.1.28 (published with MUSA driver 5.2.0)]
    model_path: /models/Qwen3-Next-80B-A3B-Instruct
    flags:
      tensor-parallel-size: 8
      served-model-name: Qwen3-Next-80B-A3B-Instruct
      max-num-seqs: 128
      max-num-batched-tokens: 8192
      gpu-memory-utilization: 0.90
      mamba-ssm-cache-dtype: float32
      compilation-config:
        cudagraph_mode: PIECEWISE
        cudagraph_capture_sizes: [1, 2, 4, 8, 16, 24, 32, 48, 64, 80, 96, 112, 128]

  qwen3.5-122b-a10b-fp8-vllm-mtt:
    model: Qwen3.5-122B-A10B
    summary: FP8, vLLM, MTP
    engine_version: 0.28.0
    source: MooreThreads/vllm-musa @f54b0ffc, docs/cookbook/qwen/qwen3.5-122b-a10b-fp8.md, "Text-only profile"
    requires: [8 S5000 cards, vllm-musa 0.1.28 (published with MUSA driver 5.2.0), FP8 weights]
    model_path: /models/Qwen3.5-122B-A10B-FP8
    flags:
      tensor-parallel-size: 8
      served-model-name: Qwen3.5-122B-A10B-FP8
      max-num-seqs: 128
      max-num-batched-tokens: 8192
      gpu-memory-utilization: 0.8
      enable-chunked-prefill: false
      attention-backend: FLASH_ATTN
      compilation-config:
        mode: NONE
        cudagraph_mode: FULL_DECODE_ONLY
        cudagraph_capture_sizes: [4, 8, 12, 16, 20, 24, 28, 32, 36, 40, 44, 48, 52, 56, 60, 64, 68, 72, 76, 80, 84, 88,
          92, 96, 100, 104, 108, 112, 116, 120, 124, 128, 132, 136, 140, 144, 148, 152, 156, 160, 164, 168, 172, 176,
          180, 184, 188, 192, 196, 200, 204, 208, 212, 216, 220, 224, 228, 232, 236, 240, 244, 248, 252, 256, 260, 264,
          268, 272, 276, 280, 284, 288, 292, 296, 300, 304, 308, 312, 316, 320, 324, 328, 332, 336, 340, 344, 348, 352,
          356, 360, 364, 368, 372, 376, 380, 384, 388, 392, 396, 400, 404, 408, 412, 416, 420, 424, 428, 432, 436, 440,
          444, 448, 452, 456, 460, 464, 468, 472, 476, 480, 484, 488, 492, 496, 500, 504, 508, 512]
      speculative-config: {method: qwen3_next_mtp, num_speculative_tokens: 3}

  qwen3.5-397b-a17b-fp8-vllm-mtt:
    model: Qwen3.5-397B-A17B
    summary: FP8, vLLM
    engine_version: 0.24.0
    source: MooreThreads/vllm-musa @2733b6f8, docs/cookbook/qwen/qwen3.5-397b-a17b-fp8.md, "Launching the server"
    requires: [8 S5000 cards, the vllm-musa 0.24.0 image, FP8 weights]
    model_path: /models/Qwen3.5-397B-A17B-FP8
    flags:
      tensor-parallel-size: 8
      served-model-name: Qwen3.5-397B-A17B-FP8
      max-num-seqs: 64
      max-num-batched-tokens: 32768
      max-num-partial-prefills: 1
      max-long-partial-prefills: 1
      long-prefill-token-threshold: 2048
      gpu-memory-utilization: 0.90
      enable-chunked-prefill: true
      generation-config: vllm
      async-scheduling: true
      attention-config: {backend: FLASH_ATTN}
      compilation-config: {cudagraph_capture_sizes: [1, 4, 16, 64], cudagraph_mode: FULL_AND_PIECEWISE}
    warnings:
      - about: [max-num-partial-prefills, max-long-partial-prefills]
        text: >-
          The vendor's recipes for 0.28 drop the two partial-prefills flags, and vLLM 0.32 rejects them. There, set both
          to null.

  qwen3.6-35b-a3b-fp8-vllm-mtt:
    model: Qwen3.6-35B-A3B
    summary: FP8, vLLM, MTP
    engine_version: 0.28.0
    source: MooreThreads/vllm-musa @f54b0ffc, docs/cookbook/qwen/qwen3.6-35b-a3b-fp8.md, "Launching the server"
    requires: [4 S5000 cards, vllm-musa 0.1.28 (published with MUSA driver 5.2.0), FP8 weights]
    model_path: /models/Qwen3.6-35B-A3B-FP8
    flags:
      tensor-parallel-size: 4
      served-model-name: Qwen3.6-35B-A3B-FP8
      max-num-seqs: 64
      max-num-batched-tokens: 8192
      gpu-memory-utilization: 0.85
      mamba-ssm-cache-dtype: float32
      enable-chunked-prefill: false
      attention-config: {backend: FLASH_ATTN}
      compilation-config:
        mode: NONE
        cudagraph_mode: FULL_DECODE_ONLY
        cudagraph_capture_sizes: [3, 6, 9, 12, 15, 18, 21, 24, 27, 30, 33, 36, 39, 42, 45, 48, 51, 54, 57, 60, 63, 66,
          69, 72, 75, 78, 81, 84, 87, 90, 93, 96, 120, 144, 168, 192]
      speculative-config: {method: qwen3_5_mtp, num_speculative_tokens: 2}

  qwen3.8-27b-fp8-vllm-mtt:
    model: Qwen3.8-27B
    summary: FP8, vLLM, MTP
    engine_version: 0.28.0
    source: MooreThreads/vllm-musa @f54b0ffc, docs/cookbook/qwen/qwen3.8-27b-fp8.md, "Launching the server"
    requires: [2 S5000 cards, vllm-musa 0.1.28 (published with MUSA driver 5.2.0), FP8 weights]
    model_path: /models/Qwen3.8-27B-FP8
    flags:
      tensor-parallel-size: 2
      served-model-name: Qwen3.8-27B-FP8
      max-num-seqs: 128
      max-num-batched-tokens: 8192
      gpu-memory-utilization: 0.80
      enable-chunked-prefill: false
      attention-config: {backend: FLASH_ATTN}
      compilation-config:
        mode: NONE
        cudagraph_mode: FULL_DECODE_ONLY
        cudagraph_capture_sizes: [4, 8, 12, 16, 20, 24, 28, 32, 36, 40, 44, 48, 52, 56, 60, 64, 68, 72, 76, 80, 84, 88,
          92, 96, 100, 104, 108, 112, 116, 120, 124, 128, 132, 136, 140, 144, 148, 152, 156, 160, 164, 168, 172, 176,
          180, 184, 188, 192, 196, 200, 204, 208, 212, 216, 220, 224, 228, 232, 236, 240, 244, 248, 252, 256, 260, 264,
          268, 272, 276, 280, 284, 288, 292, 296, 300, 304, 308, 312, 316, 320, 324, 328, 332, 336, 340, 344, 348, 352,
          356, 360, 364, 368, 372, 376, 380, 384, 388, 392, 396, 400, 404, 408, 412, 416, 420, 424, 428, 432, 436, 440,
          444, 448, 452, 456, 460, 464, 468, 472, 476, 480, 484, 488, 492, 496, 500, 504, 508, 512]
      speculative-config: {method: qwen3_5_mtp, num_speculative_tokens: 3}
