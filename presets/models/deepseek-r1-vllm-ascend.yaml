format: 1
model: DeepSeek-R1
engine: vllm
engine_version: 0.23.0
model_path: /data/models/DeepSeek-R1-W8A8
published:
  weights: modelscope:vllm-ascend/DeepSeek-R1-W8A8
nic: eth0
shape: {num_attention_heads: 128, n_routed_experts: 256}
flags:
  host: 0.0.0.0
  quantization: ascend
  seed: 1024
  enable-expert-parallel: true
  trust-remote-code: true
env:
  HCCL_IF_IP: ${host.address}
  GLOO_SOCKET_IFNAME: ${nic}
  TP_SOCKET_IFNAME: ${nic}
  HCCL_SOCKET_IFNAME: ${nic}
  PYTORCH_NPU_ALLOC_CONF: expandable_segments:True

variants:
  deepseek-r1-w8a8-vllm-910c:
    published:
      image: ascend/vllm-ascend:v0.23.0-a3
    summary: W8A8, vLLM
    hardware: 910c
    source: vllm-project/vllm-ascend @182b75ea, docs/source/tutorials/models/DeepSeek-R1.md, section 5.1
    requires: [Atlas A3, the vllm-ascend image for A3, W8A8 weights]
    notes:
      - >-
        VLLM_ENGINE_READY_TIMEOUT_S is added, as in vllm-ascend's nightly tests. With several API servers, vLLM
        otherwise gives up on weights that take over 600 s to load.
    container: {options: [--privileged]}
    flags: &mixed
      port: 8000
      data-parallel-size: 4
      tensor-parallel-size: 4
      served-model-name: deepseek_r1
      max-num-seqs: 16
      max-model-len: 16384
      max-num-batched-tokens: 4096
      gpu-memory-utilization: 0.92
      speculative-config: {num_speculative_tokens: 3, method: mtp}
      compilation-config: {cudagraph_mode: FULL_DECODE_ONLY}
    env:
      HCCL_OP_EXPANSION_MODE: AIV
      VLLM_ASCEND_BALANCE_SCHEDULING: 1
      VLLM_ENGINE_READY_TIMEOUT_S: 1800
    roles:
      server: {}

  deepseek-r1-w8a8-vllm-910b-2node:
    published:
      image: ascend/vllm-ascend:v0.23.0
    summary: W8A8, vLLM, 2 nodes
    hardware: 910b
    source: vllm-project/vllm-ascend @182b75ea, docs/source/tutorials/models/DeepSeek-R1.md, section 5.2
    requires: [Atlas A2 with 64 GB cards, the vllm-ascend image, W8A8 weights]
    notes:
      - >-
        VLLM_ENGINE_READY_TIMEOUT_S is added, as in vllm-ascend's nightly tests. With several API servers, vLLM
        otherwise gives up on weights that take over 600 s to load.
    container: {options: [--privileged]}
    flags: *mixed
    env:
      OMP_PROC_BIND: false
      OMP_NUM_THREADS: 1
      HCCL_BUFFSIZE: 200
      VLLM_ASCEND_BALANCE_SCHEDULING: 1
      HCCL_INTRA_PCIE_ENABLE: 1
      HCCL_INTRA_ROCE_ENABLE: 0
      VLLM_ENGINE_READY_TIMEOUT_S: 1800
    roles:
      server:
        nodes: 2
        flags: {data-parallel-rpc-port: 13389}

  deepseek-r1-w8a8-vllm-910c-2p1d:
    summary: W8A8, vLLM, 2P1D
    hardware: 910c
    source: >-
      vllm-project/vllm-ascend @182b75ea, docs/source/tutorials/features/pd_disaggregation_mooncake_multi_node.md,
      "Non-layerwise"
    requires: [Atlas 800T A3, the vllm-ascend image, W8A8 MTP weights, Mooncake 0.3.9]
    notes:
      - >-
        LD_LIBRARY_PATH is left alone. The page's install steps add Mooncake's folder to it, but that path depends on
        your Python.
    flags:
      port: 7100
      data-parallel-rpc-port: 12321
      served-model-name: ds_r1
      max-model-len: 40000
      enable-prefix-caching: false
      speculative-config: {num_speculative_tokens: 1, method: deepseek_mtp}
      kv-transfer-config: {kv_connector: MooncakeConnectorV1, kv_port: "36000"}
    env:
      OMP_PROC_BIND: false
      OMP_NUM_THREADS: 10
      TASK_QUEUE_ENABLE: 1
      HCCL_OP_EXPANSION_MODE: AIV
      VLLM_USE_V1: 1
    roles:
      prefill:
        instances: 2
        processes: 2
        flags:
          tensor-parallel-size: 8
          max-num-batched-tokens: 16384
          max-num-seqs: 8
          enforce-eager: true
          gpu-memory-utilization: 0.9
          additional-config: {enable_shared_expert_dp: true}
        env: {HCCL_BUFFSIZE: 256}
      decode:
        nodes: 2
        processes: 16
        flags:
          tensor-parallel-size: 1
          max-num-batched-tokens: 256
          max-num-seqs: 40
          gpu-memory-utilization: 0.94
          additional-config:
            recompute_scheduler_enable: true
            multistream_overlap_shared_expert: true
            finegrained_tp_config: {lmhead_tensor_parallel_size: 16}
          compilation-config: {cudagraph_mode: FULL_DECODE_ONLY}
        env: {HCCL_BUFFSIZE: 600}
      router:
        flags: {host: "${host.address}", port: 1999}
