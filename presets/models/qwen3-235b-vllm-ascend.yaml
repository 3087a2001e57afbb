format: 1
id: qwen3-235b-a22b-w8a8-vllm-910b
model: Qwen3-235B-A22B
summary: W8A8, vLLM
hardware: 910b
engine: vllm
engine_version: 0.23.0
source: vllm-project/vllm-ascend @182b75ea, docs/source/tutorials/models/Qwen3-235B-A22B.md, section 5.1
requires: [Atlas A2 with 64 GB cards, the vllm-ascend image, W8A8 weights]
model_path: /data/models/Qwen3-235B-A22B-W8A8
published:
  image: ascend/vllm-ascend:v0.23.0
flags:
  host: 0.0.0.0
  port: 8000
  tensor-parallel-size: 8
  data-parallel-size: 1
  seed: 1024
  quantization: ascend
  served-model-name: qwen3
  max-num-seqs: 32
  max-model-len: 131072
  max-num-batched-tokens: 8096
  enable-expert-parallel: true
  trust-remote-code: true
  gpu-memory-utilization: 0.95
  hf-overrides:
    rope_parameters: {rope_type: yarn, rope_theta: 1000000, factor: 4, original_max_position_embeddings: 32768}
  compilation-config: {cudagraph_mode: FULL_DECODE_ONLY}
env:
  ASCEND_RT_VISIBLE_DEVICES: 0,1,2,3,4,5,6,7
  PYTORCH_NPU_ALLOC_CONF: expandable_segments:True
  HCCL_BUFFSIZE: 512
  OMP_PROC_BIND: false
  OMP_NUM_THREADS: 1
  TASK_QUEUE_ENABLE: 1
roles:
  server: {}
