format: 1
model: GLM-5.2
engine: vllm
engine_version: 0.23.0
model_path: /root/.cache/modelscope/hub/models/vllm-ascend/GLM-5.2-w4a8c8
published:
  weights: modelscope:Eco-Tech/GLM-5.2-w4a8c8
flags:
  seed: 1024
  enable-expert-parallel: true
  quantization: ascend
  safetensors-load-strategy: prefetch
env:
  HCCL_OP_EXPANSION_MODE: AIV
  OMP_PROC_BIND: false
  PYTORCH_NPU_ALLOC_CONF: expandable_segments:True

variants:
  glm-5.2-w4a8c8-vllm-910b-2node:
    published:
      image: ascend/vllm-ascend:v0.23.0
    summary: W4A8C8, vLLM, 2 nodes
    hardware: 910b
    source: vllm-project/vllm-ascend @182b75ea, docs/source/tutorials/models/GLM5.2.md, section 5.1.2.1
    requires: [Atlas A2 with 64 GB cards, the vllm-ascend image, W4A8C8 weights]
    notes:
      - >-
        The page gives block-size 128 to the second node only. That is vllm-ascend's default, so neither node has the
        flag here.
    nic: eth0
    flags:
      max-model-len: 40000
      max-num-batched-tokens: 4096
      served-model-name: glm-52
      gpu-memory-utilization: 0.95
      api-server-count: 1
      max-num-seqs: 16
      data-parallel-size: 2
      data-parallel-rpc-port: 13389
      tensor-parallel-size: 8
      port: 7000
      additional-config: {multistream_overlap_shared_expert: true}
      compilation-config: {cudagraph_mode: FULL_DECODE_ONLY}
      speculative-config: {num_speculative_tokens: 5, method: deepseek_mtp, enforce_eager: true}
    env:
      HCCL_IF_IP: ${host.address}
      GLOO_SOCKET_IFNAME: ${nic}
      TP_SOCKET_IFNAME: ${nic}
      HCCL_SOCKET_IFNAME: ${nic}
      VLLM_RPC_TIMEOUT: 360000
      VLLM_EXECUTE_MODEL_TIMEOUT_SECONDS: 30000
      HCCL_EXEC_TIMEOUT: 200
      HCCL_CONNECT_TIMEOUT: 120
      OMP_NUM_THREADS: 10
      ACL_OP_INIT_MODE: 1
      TASK_QUEUE_ENABLE: 1
      CPU_AFFINITY_CONF: 1
      VLLM_ENGINE_READY_TIMEOUT_S: 1200
    roles:
      server: {nodes: 2}

  glm-5.2-w4a8c8-vllm-910c:
    published:
      image: ascend/vllm-ascend:v0.23.0-a3
    summary: W4A8C8, vLLM
    hardware: 910c
    source: vllm-project/vllm-ascend @182b75ea, docs/source/tutorials/models/GLM5.2.md, section 5.1.1.1
    requires: [Atlas A3, the vllm-ascend image for A3, W4A8C8 weights]
    flags:
      host: 0.0.0.0
      port: 8077
      api-server-count: 1
      data-parallel-size: 2
      tensor-parallel-size: 8
      served-model-name: glm-5
      tool-call-parser: glm47
      reasoning-parser: glm45
      enable-auto-tool-choice: true
      max-num-seqs: 12
      max-model-len: 135000
      max-num-batched-tokens: 8192
      trust-remote-code: true
      gpu-memory-utilization: 0.92
      compilation-config: {cudagraph_mode: FULL_DECODE_ONLY}
      additional-config:
        enable_dsa_cp: true
        enable_sparse_li_c8: true
        enable_balance_scheduling: true
        multistream_overlap_shared_expert: true
      speculative-config: {num_speculative_tokens: 3, method: deepseek_mtp, enforce_eager: true}
    env:
      HCCL_TRANSFER_TIMEOUT: 600
      HCCL_EXEC_TIMEOUT: 3600
      HCCL_CONNECT_TIMEOUT: 3600
      OMP_NUM_THREADS: 1
      HCCL_BUFFSIZE: 200
      VLLM_ASCEND_ENABLE_FUSED_MC2: 0
    roles:
      server: {}

  glm-5.2-w4a8c8-vllm-910c-1p1d:
    published:
      image: ascend/vllm-ascend:v0.23.0-a3
    summary: W4A8C8, vLLM, 1P1D
    hardware: 910c
    source: vllm-project/vllm-ascend @182b75ea, docs/source/tutorials/models/GLM5.2.md, section 5.1.1.3
    requires: [Atlas A3, the vllm-ascend image for A3, W4A8C8 weights, Mooncake]
    notes:
      - "/usr/local/lib goes in front of the host's LD_LIBRARY_PATH, not after it: a preset can only prepend."
      - >-
        kv_port starts at 36000, not at the page's lower port: on 16 chips the transport takes 20000-35999 at random, as
        vllm-ascend's P/D guide warns.
    nic: eth0
    flags:
      host: 0.0.0.0
      served-model-name: glm-5
      max-model-len: 133120
      trust-remote-code: true
      gpu-memory-utilization: 0.92
      enable-auto-tool-choice: true
      tool-call-parser: glm47
      reasoning-parser: glm45
      kv-transfer-config:
        kv_connector: MooncakeConnectorV1
        kv_port: "36000"
        engine_id: "0"
        kv_connector_extra_config: {use_ascend_direct: true}
    env:
      VLLM_ASCEND_ENABLE_FUSED_MC2: 1
      HCCL_IF_IP: ${host.address}
      GLOO_SOCKET_IFNAME: ${nic}
      TP_SOCKET_IFNAME: ${nic}
      HCCL_SOCKET_IFNAME: ${nic}
      HCCL_TRANSFER_TIMEOUT: 600
      HCCL_EXEC_TIMEOUT: 3600
      HCCL_CONNECT_TIMEOUT: 3600
      OMP_NUM_THREADS: 1
      ACL_OP_INIT_MODE: 1
      ASCEND_A3_ENABLE: 1
      LD_LIBRARY_PATH: "/usr/local/lib:"
    roles:
      prefill:
        nodes: 2
        processes: 2
        flags:
          port: 9081
          data-parallel-rpc-port: 16591
          tensor-parallel-size: 8
          speculative-config: {num_speculative_tokens: 1, method: deepseek_mtp, enforce_eager: true}
          additional-config: {enable_dsa_cp: true, enable_sparse_li_c8: true, c8_enable_reshape_optim: true}
          max-num-batched-tokens: 8192
          max-num-seqs: 64
          enforce-eager: true
        env: {HCCL_BUFFSIZE: 400}
      decode:
        nodes: 2
        processes: 16
        flags:
          port: 9900
          data-parallel-rpc-port: 16600
          tensor-parallel-size: 1
          max-num-batched-tokens: 164
          compilation-config: {cudagraph_mode: FULL_DECODE_ONLY}
          speculative-config: {num_speculative_tokens: 5, method: deepseek_mtp, enforce_eager: true}
          additional-config: {recompute_scheduler_enable: true, enable_sparse_li_c8: true}
          max-num-seqs: 32
        env: {HCCL_BUFFSIZE: 256, TASK_QUEUE_ENABLE: 1}
      router:
        flags: {port: 8000, host: 0.0.0.0}
        env: {http_proxy: null, https_proxy: null}
