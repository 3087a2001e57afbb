format: 1
model: MiniMax-M3
engine: vllm
engine_version: at vllm-ascend main 182b75ea (2026-08-22)
container: {options: [--shm-size=100g]}
flags:
  served-model-name: minimax-m3
  trust-remote-code: true
  enable-expert-parallel: true
  distributed-executor-backend: mp
  reasoning-parser: minimax_m3
  limit-mm-per-prompt: {image: 1, video: 0}
  compilation-config: {cudagraph_mode: FULL_DECODE_ONLY}
  port: 11223
env:
  PYTORCH_NPU_ALLOC_CONF: expandable_segments:True
  HCCL_OP_EXPANSION_MODE: AIV
  LD_PRELOAD: "libjemalloc.so.2:"

variants:
  minimax-m3-vllm-910b-2node:
    summary: BF16, vLLM, 2 nodes
    hardware: 910b
    source: vllm-project/vllm-ascend @182b75ea, docs/source/tutorials/models/MiniMax-M3.md, section 5.2 (BF16)
    requires:
      - Atlas A2 with 64 GB cards
      - the vllm-ascend image
      - BF16 weights
      - vLLM's Rust frontend, built with build_rust.sh
    model_path: /data/models/MiniMax-M3
    nic: eth0
    flags:
      host: 0.0.0.0
      max-model-len: 40960
      tensor-parallel-size: 8
      max-num-seqs: 8
      data-parallel-size: 2
      gpu-memory-utilization: 0.94
      additional-config:
        enable_cpu_binding: true
        ascend_compilation_config: {fuse_norm_quant: false}
        multistream_overlap_shared_expert: true
        weight_nz_mode: 2
    env:
      HCCL_IF_IP: ${host.address}
      GLOO_SOCKET_IFNAME: ${nic}
      TP_SOCKET_IFNAME: ${nic}
      HCCL_SOCKET_IFNAME: ${nic}
      ASCEND_RT_VISIBLE_DEVICES: 0,1,2,3,4,5,6,7
      VLLM_ENGINE_READY_TIMEOUT_S: 3600
      HCCL_CONNECT_TIMEOUT: 7200
      ASCEND_CONNECT_TIMEOUT: 10000
      ASCEND_TRANSFER_TIMEOUT: 10000
      VLLM_RPC_TIMEOUT: 1800000
      TASK_QUEUE_ENABLE: 1
    roles:
      server: {nodes: 2}

  minimax-m3-w8a8-vllm-910c:
    published:
      weights: modelscope:Eco-Tech/MiniMax-M3-w8a8-0626
    summary: W8A8, vLLM, EAGLE3
    hardware: 910c
    source: vllm-project/vllm-ascend @182b75ea, docs/source/tutorials/models/MiniMax-M3.md, section 5.1 (W8A8)
    requires:
      - Atlas A3
      - the vllm-ascend image for A3
      - W8A8 weights
      - vLLM's Rust frontend, built with build_rust.sh
      - EAGLE3 draft weights
    notes:
      - >-
        The page puts the draft's variable inside single quotes, where the shell leaves it unexpanded. Here the path is
        filled in.
    model_path: /data/models/MiniMax-M3-w8a8-0626
    draft_path: /data/models/MiniMax-M3-EAGLE3
    flags:
      max-model-len: 131072
      tensor-parallel-size: 4
      data-parallel-size: 4
      api-server-count: 1
      max-num-batched-tokens: 32768
      long-prefill-token-threshold: 4096
      max-num-seqs: 32
      gpu-memory-utilization: 0.92
      speculative-config: {model: "${draft_path}", method: eagle3, num_speculative_tokens: 3}
      additional-config:
        enable_cpu_binding: true
        ascend_compilation_config: {enable_static_kernel: true, fuse_norm_quant: false}
        multistream_overlap_shared_expert: true
        enable_shared_expert_dp: true
        weight_nz_mode: 2
        enable_flashcomm1: true
        enable_reduce_sample: true
    roles:
      server: {}
