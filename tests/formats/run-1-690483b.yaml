format: 1
name: chat
id: 20261229-075753-c60b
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
  launch:
  - 'host: 192.0.2.2'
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
  - --dist-init-addr 192.0.2.2:29772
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
  - --decode http://192.0.2.2:23457
  - --mini-lb
  - --host 0.0.0.0
  - --port 31000
  - --policy random
  - --request-timeout-secs 14400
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
  - name: 192.0.2.2
  model_path: ~/model
revision: 2
answer: 'Paris. (Simulated on host2: no model ran.)'
