format: 1
id: glm-5-w4a8-vllm-910b
model: GLM-5
summary: W4A8, vLLM
hardware: 910b
engine: vllm
engine_version: 0.23.0
source: vllm-project/vllm-ascend @182b75ea, docs/source/tutorials/models/GLM5.md, section 5.1 (A2)
requires: [Atlas A2 with 64 GB cards, the vllm-ascend image, W4A8 weights, transformers 5.2.0 or later]
model_path: /root/.cache/modelscope/hub/models/vllm-ascend/GLM5-w4a8
published:
  weights: modelscope:Eco-Tech/GLM-5-w4a8
  image: ascend/vllm-ascend:v0.23.0
transformers: 5.2.0
flags:
  host: 0.0.0.0
  port: 8077
  data-parallel-size: 1
  tensor-parallel-size: 8
  enable-expert-parallel: true
  seed: 1024
  served-model-name: glm-5
  max-num-seqs: 8
  max-model-len: 32768
  max-num-batched-tokens: 4096
  trust-remote-code: true
  gpu-memory-utilization: 0.95
  quantization: ascend
  enable-chunked-prefill: true
  enable-prefix-caching: true
  compilation-config: {cudagraph_mode: FULL_DECODE_ONLY}
  additional-config: {multistream_overlap_shared_expert: true}
  speculative-config: {num_speculative_tokens: 3, method: deepseek_mtp, enforce_eager: true}
env:
  HCCL_OP_EXPANSION_MODE: AIV
  OMP_PROC_BIND: false
  OMP_NUM_THREADS: 1
  HCCL_BUFFSIZE: 200
  PYTORCH_NPU_ALLOC_CONF: expandable_segments:True
  VLLM_ASCEND_BALANCE_SCHEDULING: 1
roles:
  server: {}
