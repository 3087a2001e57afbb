format: 1
id: deepseek-v3.2-w8a8-vllm-910b-2node
model: DeepSeek-V3.2
summary: W8A8, vLLM, 2 nodes
hardware: 910b
engine: vllm
engine_version: 0.23.0
source: vllm-project/vllm-ascend @182b75ea, docs/source/tutorials/models/DeepSeek-V3.2.md, section 5.2 (A2)
requires: [Atlas A2 with 64 GB cards, the vllm-ascend image, W8A8 weights]
notes:
  - >-
    VLLM_ENGINE_READY_TIMEOUT_S is added, as in vllm-ascend's nightly tests. With several API servers, vLLM otherwise
    gives up on weights that take over 600 s to load.
model_path: /root/.cache/modelscope/hub/models/vllm-ascend/DeepSeek-V3.2-W8A8
published:
  weights: modelscope:vllm-ascend/DeepSeek-V3.2-W8A8
  image: ascend/vllm-ascend:v0.23.0
nic: eth0
container: {options: [--privileged]}
flags:
  host: 0.0.0.0
  port: 8077
  data-parallel-size: 2
  data-parallel-rpc-port: 13389
  tensor-parallel-size: 8
  quantization: ascend
  seed: 1024
  served-model-name: deepseek_v3_2
  enable-expert-parallel: true
  max-num-seqs: 16
  max-model-len: 8192
  max-num-batched-tokens: 4096
  trust-remote-code: true
  enable-prefix-caching: false
  gpu-memory-utilization: 0.92
  compilation-config: {cudagraph_mode: FULL_DECODE_ONLY, cudagraph_capture_sizes: [8, 16, 24, 32, 40, 48]}
  speculative-config: {num_speculative_tokens: 3, method: deepseek_mtp}
env:
  HCCL_OP_EXPANSION_MODE: AIV
  HCCL_IF_IP: ${host.address}
  GLOO_SOCKET_IFNAME: ${nic}
  TP_SOCKET_IFNAME: ${nic}
  HCCL_SOCKET_IFNAME: ${nic}
  OMP_PROC_BIND: false
  OMP_NUM_THREADS: 100
  VLLM_USE_V1: 1
  HCCL_BUFFSIZE: 200
  VLLM_ASCEND_ENABLE_MLAPO: 1
  PYTORCH_NPU_ALLOC_CONF: expandable_segments:True
  HCCL_CONNECT_TIMEOUT: 120
  HCCL_INTRA_PCIE_ENABLE: 1
  HCCL_INTRA_ROCE_ENABLE: 0
  VLLM_ENGINE_READY_TIMEOUT_S: 1800
roles:
  server: {nodes: 2}
