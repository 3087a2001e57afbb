format: 2
name: chat
id: 20261231-154524-295d
lineage: 20261231-154524-295d
model: MiniMax-M3
hardware: mtt
engine: sglang
members:
- id: prefill
  role: prefill
  host:
    name: 192.0.2.1
  head: prefill
  address: 127.0.0.1
  port: 24586
  cards:
  - 0
  - 1
  - 2
  - 3
  - 4
  - 5
  - 6
  - 7
  ports:
  - 24586
  - 29771
  - 9999
  python: ~/.virtualenvs/sglang-default/bin/python3
  launch:
  - 'host: 192.0.2.1'
  - 'runs: ~/.virtualenvs/sglang-default/bin/python3 -m sglang.launch_server'
  - --model-path ~/model
  - --trust-remote-code
  - --tp-size 8
  - --dtype bfloat16
  - --quantization fp8
  - --attention-backend fa3
  - --page-size 128
  - --host 0.0.0.0
  - --served-model-name MiniMax-M3-FP8
  - --kv-cache-dtype fp8_e4m3
  - --context-length 270336
  - --max-running-requests 64
  - --sampling-backend pytorch
  - --watchdog-timeout 1800
  - --disable-radix-cache
  - --disaggregation-transfer-backend mooncake
  - --disaggregation-ib-device ${rdma_devices}
  - --nnodes 1
  - --node-rank 0
  - --mem-fraction-static 0.80
  - --chunked-prefill-size 32768
  - --max-prefill-tokens 32768
  - --disaggregation-bootstrap-port 9999
  - --disable-cuda-graph
  - --disable-overlap-schedule
  - --dist-init-addr 192.0.2.1:29771
  - --port 24586
  - --disaggregation-mode prefill
  - 'LD_LIBRARY_PATH=/usr/local/musa/lib:/usr/local/musa/lib64:/usr/lib/x86_64-linux-gnu:'
  - SGLANG_DG_CACHE_DIR=~/.cache/minimax-m3-fp8/deep_gemm
  - SYNC_TOKEN_IDS_ACROSS_TP=1
  - PYTHONUNBUFFERED=1
  - MUSA_VISIBLE_DEVICES=0,1,2,3,4,5,6,7
  - MUSA_LAUNCH_BLOCKING=0
  - MUSA_ENABLE_LLC_OPT=1
  - SGLANG_MUSA_M3_MSA=1
  - SGLANG_MUSA_M3_MSA_BACKEND=mate
  - SGLANG_MUSA_M3_MSA_INDEXER_BACKEND=mate
  - SGLANG_MUSA_M3_MSA_ATTN_BACKEND=mate
  - SGLANG_MUSA_M3_MSA_FP8_ATTN=1
  - SGLANG_MOE_PADDING=0
  - SGLANG_MUSA_M3_OPROJ_ROWS=1
  - MATE_MUSA_ARCH_LIST=3.1
  - SGLANG_DISAGGREGATION_QUEUE_SIZE=8
  - SGLANG_DISAGGREGATION_THREAD_POOL_SIZE=16
  - SGLANG_DISAGGREGATION_BOOTSTRAP_TIMEOUT=6000
  - SGLANG_DISAGGREGATION_IB_DEVICES=${rdma_devices}
  - MCCL_IB_GID_INDEX=3
  - MCCL_NET_SHARED_BUFFERS=0
  - MCCL_PROTOS=2
  - GLOO_SOCKET_IFNAME=bond0
  - TP_SOCKET_IFNAME=bond0
  - MCCL_SOCKET_IFNAME=bond0
  - MATE_WORKSPACE_BASE=~/.cache/minimax-m3-fp8/mate
  - TRITON_CACHE_DIR=~/.cache/minimax-m3-fp8/triton
  - 'PYTHONPATH=${run_dir}/short-prefill:'
  - file short-prefill/sitecustomize.py f46be268
  proved: true
- id: decode
  role: decode
  host:
    name: 192.0.2.3
  head: decode
  address: 127.0.0.1
  port: 23457
  cards:
  - 0
  - 1
  - 2
  - 3
  - 4
  - 5
  - 6
  - 7
  ports:
  - 23457
  - 29772
  python: ~/.virtualenvs/sglang-default/bin/python3
  launch:
  - 'host: 192.0.2.3'
  - 'runs: ~/.virtualenvs/sglang-default/bin/python3 -m sglang.launch_server'
  - --model-path ~/model
  - --trust-remote-code
  - --tp-size 8
  - --dtype bfloat16
  - --quantization fp8
  - --attention-backend fa3
  - --page-size 128
  - --host 0.0.0.0
  - --served-model-name MiniMax-M3-FP8
  - --kv-cache-dtype fp8_e4m3
  - --context-length 270336
  - --max-running-requests 64
  - --sampling-backend pytorch
  - --watchdog-timeout 1800
  - --disable-radix-cache
  - --disaggregation-transfer-backend mooncake
  - --disaggregation-ib-device ${rdma_devices}
  - --nnodes 1
  - --node-rank 0
  - --mem-fraction-static 0.88
  - --chunked-prefill-size 4096
  - --max-prefill-tokens 4096
  - --disable-piecewise-cuda-graph
  - --cuda-graph-bs-decode 1 2 4 8 12 16 24 32 48 64
  - --dist-init-addr 192.0.2.3:29772
  - --port 23457
  - --decode-log-interval 1
  - --disaggregation-mode decode
  - 'LD_LIBRARY_PATH=/usr/local/musa/lib:/usr/local/musa/lib64:/usr/lib/x86_64-linux-gnu:'
  - SGLANG_DG_CACHE_DIR=~/.cache/minimax-m3-fp8/deep_gemm
  - SYNC_TOKEN_IDS_ACROSS_TP=1
  - PYTHONUNBUFFERED=1
  - MUSA_VISIBLE_DEVICES=0,1,2,3,4,5,6,7
  - MUSA_LAUNCH_BLOCKING=0
  - MUSA_ENABLE_LLC_OPT=1
  - SGLANG_MUSA_M3_MSA=1
  - SGLANG_MUSA_M3_MSA_BACKEND=mate
  - SGLANG_MUSA_M3_MSA_INDEXER_BACKEND=mate
  - SGLANG_MUSA_M3_MSA_ATTN_BACKEND=mate
  - SGLANG_MUSA_M3_MSA_FP8_ATTN=1
  - SGLANG_MOE_PADDING=0
  - SGLANG_MUSA_M3_OPROJ_ROWS=1
  - MATE_MUSA_ARCH_LIST=3.1
  - SGLANG_DISAGGREGATION_QUEUE_SIZE=8
  - SGLANG_DISAGGREGATION_THREAD_POOL_SIZE=16
  - SGLANG_DISAGGREGATION_BOOTSTRAP_TIMEOUT=6000
  - SGLANG_DISAGGREGATION_IB_DEVICES=${rdma_devices}
  - MCCL_IB_GID_INDEX=3
  - MCCL_NET_SHARED_BUFFERS=0
  - MCCL_PROTOS=2
  - GLOO_SOCKET_IFNAME=bond0
  - TP_SOCKET_IFNAME=bond0
  - MCCL_SOCKET_IFNAME=bond0
  - MATE_WORKSPACE_BASE=~/.cache/minimax-m3-fp8/mate
  - TRITON_CACHE_DIR=~/.cache/minimax-m3-fp8/triton
  folder: 20261231-154539-a0a4
  proved: true
- id: router
  role: router
  host:
    name: 192.0.2.1
  head: router
  address: 127.0.0.1
  port: 31000
  ports:
  - 31000
  python: ~/.virtualenvs/sglang-default/bin/python3
  launch:
  - 'host: 192.0.2.1'
  - 'runs: ~/.virtualenvs/sglang-default/bin/python3 -m sglang_router.launch_router'
  - --pd-disaggregation
  - --prefill http://192.0.2.1:24586 9999
  - --decode http://192.0.2.3:23457
  - --mini-lb
  - --host 0.0.0.0
  - --port 31000
  - --policy random
  - --request-timeout-secs 14400
  folder: 20261231-154539-a0a4
  proved: true
entry: router
endpoint: http://192.0.2.1:31000
model_name: MiniMax-M3-FP8
card_tool: mthreads-gmi
idle_mib: 2048
deployment:
  preset: minimax-m3-mtt-1p1d
  name: chat
  hosts:
  - name: 192.0.2.1
  - name: 192.0.2.3
  model_path: ~/model
version: 2
versions:
- number: 1
  time: '2026-12-31T15:45:24+00:00'
  user: root@console
  deployment:
    preset: minimax-m3-mtt-1p1d
    name: chat
    hosts:
    - name: 192.0.2.1
    - name: 192.0.2.2
    model_path: ~/model
  preset: 5073b8c7
  launch: 72123fc6
  served: true
- number: 2
  time: '2026-12-31T15:45:39+00:00'
  user: root@console
  deployment:
    preset: minimax-m3-mtt-1p1d
    name: chat
    hosts:
    - name: 192.0.2.1
    - name: 192.0.2.3
    model_path: ~/model
  preset: 5073b8c7
  launch: 13d652ee
  served: true
  diff: "decode:\n  - host: 192.0.2.2\n  + host: 192.0.2.3\n  - --dist-init-addr 192.0.2.2:29772\n  + --dist-init-addr 192.0.2.3:29772\nrouter:\n  - --decode http://192.0.2.2:23457\n  + --decode http://192.0.2.3:23457"
- number: 3
  time: '2026-12-31T15:45:58+00:00'
  user: root@console
  deployment:
    preset: minimax-m3-mtt-1p1d
    name: chat
    hosts:
    - name: 192.0.2.1
    - name: 192.0.2.3
    model_path: ~/model
    roles:
      decode:
        flags:
          watchdog-timeout: '7'
  preset: 5073b8c7
  launch: d7bfe374
  diff: "decode:\n  - --watchdog-timeout 1800\n  + --watchdog-timeout 7"
presets:
  5073b8c7:
    format: 1
    id: minimax-m3-mtt-1p1d
    order: 1
    model: MiniMax-M3
    summary: FP8, 1P1D
    hardware: mtt
    engine: sglang
    engine_version: in the vendor's MUSA image (the guide names no version)
    source: Moore Threads guide "Minimax 模型部署"
    requires:
    - the vendor's SGLang image
    - FP8 weights
    - RDMA NICs
    notes:
    - The RDMA devices are found on each host, since the guide's list is empty or fits only the vendor's own hosts.
    - The prefill patch goes on that process's PYTHONPATH. The guide overwrites the system's sitecustomize.py with it.
    model_path: /models/MiniMax-M3-FP8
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
      decode:
        flags:
          mem-fraction-static: '0.88'
          chunked-prefill-size: '4096'
          max-prefill-tokens: '4096'
          disable-piecewise-cuda-graph: true
          cuda-graph-bs-decode:
          - '1'
          - '2'
          - '4'
          - '8'
          - '12'
          - '16'
          - '24'
          - '32'
          - '48'
          - '64'
          dist-init-addr: ${head.address}:29772
          port: '23457'
          decode-log-interval: '1'
      router:
        flags:
          mini-lb: true
          host: 0.0.0.0
          port: '31000'
          policy: random
          request-timeout-secs: '14400'
    options:
      short-prefill:
        summary: Send prefills of one block or less to the Triton kernel, as the guide intends.
        default: true
        role: prefill
        warning: The short-prefill workaround is on. The guide's own copy may never have loaded in the vendor's image; if short prompts misbehave, switch it off (--without short-prefill).
        sitecustomize: minimax_short_prefill.py
    warnings:
    - text: Unlike the one-host launch, the guide's P/D launch has no tool-call or reasoning parser and no EAGLE3, and its context is 270336 tokens, not 131072.
      about:
      - tool-call-parser
      - reasoning-parser
    - text: Upstream SGLang 0.5.12 rejects cuda-graph-bs-decode, and 1.0.1 rejects disable-piecewise-cuda-graph.
      about:
      - cuda-graph-bs-decode
      - disable-piecewise-cuda-graph
intent:
  command: up
  version: 3
  step: stopping
  processes:
  - 20261231-154539-a0a4/decode
  user: root@console
  time: '2026-12-31T15:45:58+00:00'
crashes:
- run: 20261231-154524-295d
  member:
    id: decode
    role: decode
    host:
      name: 192.0.2.2
    head: decode
    address: 127.0.0.1
    port: 23457
    cards:
    - 0
    - 1
    - 2
    - 3
    - 4
    - 5
    - 6
    - 7
    ports:
    - 23457
    - 29772
    python: ~/.virtualenvs/sglang-default/bin/python3
    proved: true
  time: '2026-12-31T15:45:27+00:00'
  reason: it was killed by signal 9
  exit_code: 137
leftovers:
- run: 20261231-154524-295d
  members:
  - id: decode
    role: decode
    host:
      name: 192.0.2.2
    head: decode
    address: 127.0.0.1
    port: 23457
    cards:
    - 0
    - 1
    - 2
    - 3
    - 4
    - 5
    - 6
    - 7
    ports:
    - 23457
    - 29772
    python: ~/.virtualenvs/sglang-default/bin/python3
    folder: 20261231-154527-cf32
    proved: true
former_hosts:
- 192.0.2.2
saw_weights: true
answer: 'Paris. (Simulated on host3: no model ran.)'
revision: 9
