format: 1
id: chat-mtt
order: 1
model: MiniMax-M3
summary: FP8, saved as chat-mtt
hardware: mtt
engine: sglang
engine_version: in the vendor's MUSA image (the guide names no version)
source: 'Based on minimax-m3-mtt-1p1d, changed by the operator. Before that: Moore Threads guide "Minimax 模型部署"'
requires:
- the vendor's SGLang image
- FP8 weights
- RDMA NICs
notes:
- The RDMA devices are found on each host, since the guide's list is empty or fits only the vendor's own hosts.
- The prefill patch goes on that process's PYTHONPATH. The guide overwrites the system's sitecustomize.py with it.
model_path: /models/MiniMax-M3-FP8
draft_path: /models/draft
python: ~/venv/bin/python3
nic: eth1
image: vendor/sglang:1
flags:
  trust-remote-code: true
  tp-size: '8'
  dtype: bfloat16
  quantization: fp8
  attention-backend: fa3
  page-size: '128'
  host: 0.0.0.0
  served-model-name: MiniMax-M3-FP8
  kv-cache-dtype: fp8_e4m3
  context-length: '270336'
  max-running-requests: '64'
  sampling-backend: pytorch
  watchdog-timeout: '1800'
  disable-radix-cache: true
  disaggregation-transfer-backend: mooncake
  disaggregation-ib-device: ${rdma_devices}
  nnodes: ${nodes}
  node-rank: ${rank}
env:
  LD_LIBRARY_PATH: '/usr/local/musa/lib:/usr/local/musa/lib64:/usr/lib/x86_64-linux-gnu:'
  SGLANG_DG_CACHE_DIR: ~/.cache/minimax-m3-fp8/deep_gemm
  SYNC_TOKEN_IDS_ACROSS_TP: '1'
  PYTHONUNBUFFERED: '1'
  MUSA_VISIBLE_DEVICES: 0,1,2,3,4,5,6,7
  MUSA_LAUNCH_BLOCKING: '0'
  MUSA_ENABLE_LLC_OPT: '1'
  SGLANG_MUSA_M3_MSA: '1'
  SGLANG_MUSA_M3_MSA_BACKEND: mate
  SGLANG_MUSA_M3_MSA_INDEXER_BACKEND: mate
  SGLANG_MUSA_M3_MSA_ATTN_BACKEND: mate
  SGLANG_MUSA_M3_MSA_FP8_ATTN: '1'
  SGLANG_MOE_PADDING: '0'
  SGLANG_MUSA_M3_OPROJ_ROWS: '1'
  MATE_MUSA_ARCH_LIST: '3.1'
  SGLANG_DISAGGREGATION_QUEUE_SIZE: '8'
  SGLANG_DISAGGREGATION_THREAD_POOL_SIZE: '16'
  SGLANG_DISAGGREGATION_BOOTSTRAP_TIMEOUT: '6000'
  SGLANG_DISAGGREGATION_IB_DEVICES: ${rdma_devices}
  MCCL_IB_GID_INDEX: '3'
  MCCL_NET_SHARED_BUFFERS: '0'
  MCCL_PROTOS: '2'
  GLOO_SOCKET_IFNAME: ${nic}
  TP_SOCKET_IFNAME: ${nic}
  MCCL_SOCKET_IFNAME: ${nic}
  MATE_WORKSPACE_BASE: ~/.cache/minimax-m3-fp8/mate
  TRITON_CACHE_DIR: ~/.cache/minimax-m3-fp8/triton
folders:
- MATE_WORKSPACE_BASE
- SGLANG_DG_CACHE_DIR
- TRITON_CACHE_DIR
roles:
  prefill:
    flags:
      mem-fraction-static: '0.80'
      chunked-prefill-size: '32768'
      max-prefill-tokens: '32768'
      disaggregation-bootstrap-port: '9999'
      disable-cuda-graph: true
      disable-overlap-schedule: true
      dist-init-addr: ${head.address}:29771
      port: '24586'
      tool-call-parser: auto
      json-model-override-args: '{"rope_theta": 10000}'
      enable-metrics: true
    env:
      MCCL_DEBUG: INFO
  decode:
    instances: 2
    flags:
      mem-fraction-static: '0.80'
      chunked-prefill-size: '4096'
      max-prefill-tokens: '4096'
      disable-piecewise-cuda-graph: true
      cuda-graph-bs-decode:
      - '1'
      - '8'
      - '64'
      dist-init-addr: ${head.address}:29772
      port: '23457'
      decode-log-interval: null
      tool-call-parser: auto
      json-model-override-args: '{"rope_theta": 10000}'
    env:
      MCCL_DEBUG: INFO
      http_proxy: null
  router:
    program: our_router.launch
    flags:
      mini-lb: true
      host: 0.0.0.0
      port: '31000'
      policy: random
      request-timeout-secs: '14400'
    env:
      MCCL_DEBUG: INFO
options:
  short-prefill:
    summary: Send prefills of one block or less to the Triton kernel, as the guide intends.
    default: false
    role: prefill
    warning: The short-prefill workaround is on. The guide's own copy may never have loaded in the vendor's image; if short prompts misbehave, switch it off (--without short-prefill).
    sitecustomize: minimax_short_prefill.py
