# What a failure elsewhere sets off. These are reported last.
format: 1
failures:
  - id: worker-died
    level: consequence
    patterns:
      - received sigquit from a child process
      - sigquit received
      - scheduler died during initialization
      - scheduler or DataParallelController ... terminated with
      - crashed with exit code ... triggering sigquit
      - engine core initialization failed
      - frontend process failed during engine core initialization
      - engine process failed to start
      - EngineCore failed to start
      - EngineCore encountered a fatal error
      - EngineDeadError
      - EngineCore encountered an issue
      - AsyncLLM output_handler failed
      - WorkerProc initialization failed
      - WorkerProc failed to start
      - WorkerProc hit an exception
      - worker proc ... died unexpectedly
      - engine core proc ... died unexpectedly
      - RayWorkerProc ... died unexpectedly
      - got fatal signal from worker processes
      - error executing method ... this might cause deadlock
      - dumping input data for v1 llm engine
      - dumping scheduler output for model execution
      - "RuntimeError: process ... died with exit code"
      - the actor died unexpectedly before finishing this task
      - a worker died or was killed while executing a task
    cause: A worker process failed and took the server down with it.
    fix:
      - Read the first error in the whole log. With several nodes, read the log that stopped first.
      - If there is none, dmesg -T shows whether the kernel ended it.
    source:
      - sgl-project/sglang python/sglang/srt/entrypoints/engine.py
      - vllm-project/vllm vllm/v1/executor/multiproc_executor.py
      - https://github.com/vllm-project/vllm/issues/15199

  - id: peer-lost
    level: consequence
    patterns:
      - gloo ... connection reset by peer
      - gloo ... connection closed by peer
      - failed to recv, got 0 bytes
      - losing connection with prefill instance
      - is healthy before, but now it is down
    unless: [", 0 requests affected"]
    cause: Another process of this deployment went away.
    fix:
      - Read the log of the rank or instance that stopped first, then restart the whole instance.
    source: [SGLang 0.5.12 output, sgl-project/sglang python/sglang/srt/disaggregation/common/conn.py]

  - id: worker-unreachable
    level: consequence
    patterns:
      - "ClientConnectorError: Cannot connect to host"
      - ConnectionRefusedError ... connect call failed
      - prefill request to ... failed ... connection refused
      - "httpx.ConnectError: all connection attempts failed"
    cause: The router could not connect to a worker. It is down, still loading, or at another address.
    fix:
      - Read that worker's log, and compare its host and port with those that the router was given.
    source: [sglang-router and vllm-router output]

  - id: pd-request-failed
    level: consequence
    from: [sglang]
    patterns:
      - decode handshake failed for request
      - decode transfer failed for request
      - prefill bootstrap failed for request
      - prefill transfer failed for request
    unless: [aborted by abortreq]
    cause: A request failed between prefill and decode.
    fix:
      - Read the other side's log at the same time; the bootstrap_room number names the request in both.
    source: [sgl-project/sglang python/sglang/srt/disaggregation/decode.py]

  - id: pd-request-failed
    level: consequence
    from: [vllm]
    patterns:
      - request(s) due to kv load failure
      - failed to transfer kv cache for request
      - failing the kv transfer of request
    cause: The KV cache of a request did not get from prefill to decode.
    fix:
      - Read the transfer engine's errors just above, and the other side's log at the same time.
    source:
      - vllm-project/vllm vllm/v1/core/sched/scheduler.py
      - vllm-project/vllm-ascend vllm_ascend/distributed/kv_transfer/kv_p2p/mooncake_connector.py

  - id: collective-failed
    level: consequence
    patterns:
      - hccl function error
      - HcclCommInitRootInfo fail
      - HcclGetRootInfo failed
      - dist call hccl api failed
      - Communication_Error_Timeout
      - timeout occurs when the notify register waits
      - (EI0002)
      - "EI0002:"
      - watchdog caught collective operation timeout
      - timed out waiting ... ms for send operation to complete
      - timed out waiting ... ms for recv operation to complete
    cause: A collective operation failed or timed out, usually because another rank failed first.
    fix:
      - Find the earliest error among all ranks.
      - {for: [ascend], text: Look for an EI or EJ code in the logs under ~/ascend/log.}
    may_be_fabric: true
    source: [hicann/hccl docs/zh/user_guide/fault_diagnosis, https://github.com/vllm-project/vllm/issues/16514]

  - id: watchdog-timeout
    level: consequence
    patterns:
      - watchdog timeout (
      - rpc call to ... timed out
      - engine iteration timed out
    cause: One step took longer than the engine allows. A rank is stuck or gone, or kernels are still being compiled.
    fix:
      - Look for an earlier error on the other ranks.
      - {for: [sglang], text: "If it is only slow, raise --watchdog-timeout."}
      - {for: [vllm], text: "If it is only slow, raise VLLM_EXECUTE_MODEL_TIMEOUT_SECONDS."}
      - {for: [vllm], unless_set: [enforce-eager], text: --enforce-eager shows whether graph mode is to blame.}
    source: [sgl-project/sglang python/sglang/srt/utils/watchdog.py, vllm-project/vllm vllm/v1/executor/multiproc_executor.py]

  - id: graph-capture-failed
    level: consequence
    from: [sglang]
    patterns: [capture cuda graph failed]
    cause: Graph capture failed, for lack of memory or because an operator cannot be captured.
    fix:
      - Lower --mem-fraction-static or capture fewer batch sizes. Turning graphs off shows whether capture is to blame.
    source: [sgl-project/sglang python/sglang/srt/model_executor/cuda_graph_runner.py]

  - id: segfault
    level: consequence
    patterns:
      - "fatal python error: segmentation fault"
      - segmentation fault (core dumped)
      - "!!! segfault encountered !!!"
      - "*** sigsegv received at"
    cause: Native code crashed. With no error before it, the driver, toolkit and engine versions often do not belong together.
    fix:
      - Read the lines before it and dmesg -T, and compare the versions with the vendor's image.
    source: [https://docs.mthreads.com/sglang-musa/sglang-musa-doc-online/faq]
