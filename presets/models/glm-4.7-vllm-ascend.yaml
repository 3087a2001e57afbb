format: 1
id: glm-4.7-w8a8-vllm-910b-2node
model: GLM-4.7
summary: W8A8, vLLM, 2 nodes
hardware: 910b
engine: vllm
engine_version: 0.23.0
source: vllm-project/vllm-ascend @182b75ea, docs/source/tutorials/models/GLM4.x.md, section 5.2
requires: [Atlas A2 with 64 GB cards, the vllm-ascend image, W8A8 float-MTP weights]
notes:
  - >-
    VLLM_ENGINE_READY_TIMEOUT_S is added, as in vllm-ascend's nightly tests. With several API servers, vLLM otherwise
    gives up on weights that take over 600 s to load.
model_path: /data/models/GLM-4.7-W8A8-floatmtp
published:
  weights: modelscope:Eco-Tech/GLM-4.7-W8A8-floatmtp
  image: ascend/vllm-ascend:v0.23.0
nic: eth0
flags:
  host: 0.0.0.0
  port: 8004
  data-parallel-size: 2
  data-parallel-rpc-port: 13389
  tensor-parallel-size: 8
  enable-expert-parallel: true
  seed: 1024
  max-model-len: 140000
  max-num-batched-tokens: 8192
  max-num-seqs: 16
  quantization: ascend
  trust-remote-code: true
  gpu-memory-utilization: 0.9
  enable-auto-tool-choice: true
  reasoning-parser: glm45
  tool-call-parser: glm47
  served-model-name: glm47
  speculative-config: {num_speculative_tokens: 3, method: mtp, enforce_eager: true}
  compilation-config:
    cudagraph_capture_sizes: [1, 2, 4, 8, 16, 32, 64, 128, 256, 512]
    cudagraph_mode: FULL_DECODE_ONLY
  additional-config: {enable_shared_expert_dp: true, ascend_fusion_config: {fusion_ops_gmmswigluquant: false}}
env:
  HCCL_IF_IP: ${host.address}
  GLOO_SOCKET_IFNAME: ${nic}
  TP_SOCKET_IFNAME: ${nic}
  HCCL_SOCKET_IFNAME: ${nic}
  HCCL_BUFFSIZE: 512
  OMP_PROC_BIND: false
  OMP_NUM_THREADS: 1
  PYTORCH_NPU_ALLOC_CONF: expandable_segments:True
  HCCL_OP_EXPANSION_MODE: AIV
  VLLM_ASCEND_BALANCE_SCHEDULING: 1
  VLLM_ASCEND_ENABLE_TOPK_OPTIMIZE: 1
  VLLM_ENGINE_READY_TIMEOUT_S: 1800
roles:
  server: {nodes: 2}
