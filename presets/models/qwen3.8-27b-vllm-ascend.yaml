format: 1
id: qwen3.8-27b-w8a8-vllm-910b
model: Qwen3.8-27B
summary: W8A8, vLLM
hardware: 910b
engine: vllm
engine_version: 0.23.0
source: vllm-project/vllm-ascend @182b75ea, docs/source/tutorials/models/Qwen3.8-27B.md, section 5.1 (A3 / A2)
requires: [Atlas A2 with 64 GB cards, the vllm-ascend image, W8A8 weights]
model_path: /data/models/Qwen3.8-27B-w8a8
published:
  weights: modelscope:Eco-Tech/Qwen3.8-27B-w8a8
  image: ascend/vllm-ascend:v0.23.0
flags:
  host: 0.0.0.0
  port: 8000
  data-parallel-size: 1
  tensor-parallel-size: 2
  quantization: ascend
  served-model-name: qwen3.8
  max-num-seqs: 32
  max-model-len: 131072
  max-num-batched-tokens: 16384
  trust-remote-code: true
  enable-prefix-caching: true
  gpu-memory-utilization: 0.85
  speculative-config: {method: qwen3_5_mtp, num_speculative_tokens: 3, enforce_eager: true}
  compilation-config: {cudagraph_mode: FULL_DECODE_ONLY}
  additional-config: {enable_cpu_binding: true}
env:
  VLLM_USE_MODELSCOPE: True
  HCCL_BUFFSIZE: 512
  PYTORCH_NPU_ALLOC_CONF: expandable_segments:True
roles:
  server: {}
