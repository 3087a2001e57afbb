# SGLang's prefill/decode disaggregation, and its router.
format: 1
harmless: [failed to load tokenizer ... no healthy grpc worker available]

failures:
  - id: pd-bootstrap
    level: symptom
    from: [sglang]
    patterns: [failed to register to bootstrap server]
    cause: >-
      A prefill rank could not register with the bootstrap server. Usually it is a start-up race, in which the server
      was not listening yet; otherwise its port is blocked.
    fix: >-
      Restart the prefill instance. If it happens again, check that every prefill node reaches
      --disaggregation-bootstrap-port (8998 by default) on the first one, without a proxy.
    source: [https://github.com/sgl-project/sglang/issues/23430]

  - id: pd-bootstrap
    level: symptom
    from: [sglang]
    patterns:
      - error fetching prefill ... from bootstrap
      - could not fetch prefill parallel info
      - could not fetch bootstrap info
      - failed to get prefill server info
      - failed to get prefill parallel info
      - error querying dp_ranks from bootstrap
    cause: >-
      Decode could not ask prefill's bootstrap server. Its port is wrong or blocked, or prefill is not listening or is
      overloaded.
    fix: >-
      The port after the router's --prefill URL must be prefill's --disaggregation-bootstrap-port (8998 by default), and
      decode must reach it at that URL's host, which cannot be 127.0.0.1 across hosts. Restart prefill if it is down.
    source: [sgl-project/sglang python/sglang/srt/disaggregation/common/conn.py]

  - id: pd-bootstrap
    level: symptom
    from: [sglang]
    patterns: [timed out after ... in KVPoll.Bootstrapping, some requests timed out when bootstrapping]
    cause: >-
      Prefill waited in vain for decode to claim a request. Under load, decode has no room in its KV cache; if every
      request fails, decode does not reach the bootstrap server.
    fix: >-
      Under load, send fewer requests at once, add decode capacity, or raise SGLANG_DISAGGREGATION_BOOTSTRAP_TIMEOUT
      (300 seconds by default). Otherwise read decode's log, and check that the port after the router's --prefill URL is
      prefill's --disaggregation-bootstrap-port.
    source: [sgl-project/sglang python/sglang/srt/disaggregation/common/conn.py]

  - id: pd-transfer-timeout
    level: symptom
    from: [sglang]
    patterns:
      - timed out after ... in KVPoll.WaitingForInput
      - fail to receive kv cache transfer done signal after bootstrapping
      - timed out waiting for prefill completion
    cause: >-
      Decode claimed a request, but its KV cache did not arrive in time. Prefill has a long queue or is stuck, or the
      transfer is slow or broken.
    fix: >-
      Read prefill's log at the same time. If its queue is long, add prefill capacity, send fewer requests at once, or
      raise SGLANG_DISAGGREGATION_WAITING_TIMEOUT (300 seconds by default) on decode. If it is idle, test the network
      that carries the cache.
    may_be_fabric: true
    source:
      - https://github.com/sgl-project/sglang/issues/10204
      - https://github.com/sgl-project/sglang/issues/11648
      - sgl-project/sglang python/sglang/srt/disaggregation/common/conn.py

  - id: pd-router-wait
    level: symptom
    from: [sglang]
    patterns: [couldn't get a response from detokenizer]
    cause: >-
      The server's health check got no token back in time. Its scheduler is hung, or busy with a long prefill or with
      compiling kernels. A router will send it nothing meanwhile.
    fix: >-
      Ask for /health again: a first request can spend minutes compiling. If it stays hung, look for an earlier error on
      each rank, take py-spy dump of a scheduler process, and restart the whole service. If it is only busy, raise
      SGLANG_HEALTH_CHECK_TIMEOUT (20 seconds by default).
    source:
      - https://docs.mthreads.com/sglang-musa/sglang-musa-doc-online/faq
      - sgl-project/sglang python/sglang/srt/entrypoints/http_server.py

  - id: pd-router-wait
    level: symptom
    patterns:
      - timeout ... waiting for workers ... to become healthy
      - no available prefill workers
      - no available decode workers
      - no available workers
      - no available pd worker pairs
      - no healthy worker pair available
      - no prefill servers available
      - no decode servers available
      - failed to select ... pair
      - failed to select prefill worker
      - failed to select decode worker
    cause: >-
      A worker does not pass its health check, so the router waits or has nowhere to send requests. The worker is hung,
      dead or still loading, or has failed so many requests that the router rests it.
    fix:
      - >-
        Ask each worker for /health from the router's host, with no proxy, and read the log of one that fails. If it
        began under load, send fewer requests at once.
      - for: [sglang, vllm]
        text: >-
          If the workers were only slow to load, restart just the router, with a longer --worker-startup-timeout-secs.
    source:
      - https://docs.mthreads.com/sglang-musa/sglang-musa-doc-online/faq
      - https://github.com/sgl-project/sglang/issues/8557
      - https://github.com/sgl-project/sglang/issues/12355

  - id: router-worker-error
    level: consequence
    patterns:
      - prefill server returned error status
      - decode server returned error status
      - prefill server failed (critical)
      - decode request failed ... decode_url=
    cause: The router passed a request on, and a worker failed it or did not answer.
    fix: >-
      Read the log of the worker that the line names, at the same time. With status 400 the request itself was refused,
      and the body says why.
    source: [sglang-router 0.3.2]

  - id: router-metrics-port
    level: symptom
    patterns: [failed to install prometheus metrics exporter]
    cause: The router could not open its metrics port. Usually another router on this host has it.
    fix:
      - Find the owner with ss -ltnp. Stop it if it is yours, or choose another port.
      - for: [sglang, vllm]
        text: Each router also needs its own --prometheus-port.
    source: [sglang-router 0.3.2]

  - id: router-arguments
    from: [sglang]
    patterns:
      - "error: minilb only supports pd disaggregation mode"
      - "error: minilb requires at least one prefill"
      - "invalid bootstrap port: ... must be a number"
    cause: The router's list of prefill and decode workers is incomplete or malformed.
    fix: >-
      Give it --pd-disaggregation, then --prefill URL BOOTSTRAP_PORT for each prefill instance and --decode URL for each
      decode instance.
    source: [sglang-router 0.3.2]

  - id: pd-warmup-failed
    level: symptom
    from: [sglang]
    patterns: [disaggregation ... warm ... up failed]
    cause: >-
      The P/D warm-up request failed, so the server is marked unhealthy although it says that it is ready. With a vision
      model (VLM) and status 400, the warm-up went to the wrong endpoint.
    fix:
      - Use a build that warms up through /generate.
      - unless_set: [skip-server-warmup]
        text: --skip-server-warmup should also avoid it.
    source: [https://github.com/sgl-project/sglang/issues/22871]

  - id: pd-mismatch
    from: [sglang]
    patterns: ["page size mismatch: ... server has", "kv cache dtype mismatch: ... server has"]
    cause: Prefill and decode have different page sizes or KV cache types. This shows only at the first request.
    fix: Give both the same --page-size and --kv-cache-dtype, and restart them.
    source:
      - sgl-project/sglang python/sglang/srt/disaggregation/common/conn.py
      - https://github.com/sgl-project/sglang/pull/14474

  - id: pd-mismatch
    from: [sglang]
    patterns:
      - does not support pd different tp sizes
      - does not support different ... attention tp sizes
      - requires equal prefill/decode att
      - requires matching prefill/decode attention tp
      - pd requires the same tp size
      - pd with different attention tp sizes needs
      - heterogeneous tp not supported
      - different tp size is supported only when
      - one attention tp size must divide the other
      - needs kv heads divisible by both attention tp sizes
      - needs the same attention tp size
    cause: >-
      For this kind of model or cache, the KV cache cannot move between instances of these different tp sizes. Clients
      may just hang.
    fix: >-
      Give prefill and decode the same --tp-size. With DP attention, it is --tp-size divided by --dp-size that must
      match.
    source:
      - https://github.com/sgl-project/sglang/issues/38552
      - sgl-project/sglang python/sglang/srt/disaggregation/common/conn.py

  - id: pd-mismatch
    from: [sglang]
    patterns:
      - "kv layout mismatch: prefill server has"
      - pd kv layout mismatch
      - pd layout mismatch
      - metadata buffer layout mismatch
      - the peer has a different metadata buffer layout
      - pd state entry mismatch
      - pd peers disagree on
      - prefill/decode mamba slot size mismatch
      - differ between prefill and decode
      - differs between prefill and decode
      - mismatch between prefill and decode
      - "transfer backend mismatch: prefill server"
      - no common pd wire version
      - decode peer is missing a transfer entry
      - decode registered fewer kv regions
      - layers_current_pp_stage is out of range
    cause: >-
      Prefill and decode disagree on what is to be transferred. They differ in release, model, transfer back end, or a
      setting that shapes the cache.
    fix: >-
      Run both from one image and one set of weights, with the same --disaggregation-transfer-backend, --kv-cache-dtype,
      --page-size and speculative flags.
    source:
      - sgl-project/sglang python/sglang/srt/disaggregation/common/conn.py
      - sgl-project/sglang python/sglang/srt/disaggregation/utils.py

  - id: ascend-kv-manager-signature
    from: [sglang]
    patterns:
      - KVManager. ... () got an unexpected keyword argument
      - KVManager. ... () missing ... required
      - KVManager. ... () takes ... positional argument
      - KVSender. ... () got an unexpected keyword argument
      - KVSender. ... () missing ... required
      - KVSender. ... () takes ... positional argument
      - KVReceiver. ... () got an unexpected keyword argument
      - KVReceiver. ... () missing ... required
      - KVReceiver. ... () takes ... positional argument
      - KVBootstrapServer. ... () got an unexpected keyword argument
      - can't instantiate abstract class ... KVManager
    cause: >-
      A regression in this build of SGLang: the transfer back end's method does not take the arguments that the shared
      P/D code passes.
    fix: >-
      Use a build from before the change or after its fix, on both sides. A release image made for this card is safer
      than the main branch.
    source:
      - https://github.com/sgl-project/sglang/pull/33523
      - sgl-project/sglang python/sglang/srt/disaggregation/ascend/conn.py

  - id: pd-metadata-collision
    from: [sglang]
    patterns: ["context corruption detected: request"]
    cause: >-
      Decode got another request's metadata with a KV cache. It is an SGLang fault, seen with many long prompts at once
      and with overlap scheduling on prefill.
    fix: Run prefill with --disable-overlap-schedule. That makes it rare; sending fewer long prompts at once helps too.
    source: [sgl-project/sglang docs_new/docs/hardware-platforms/ascend-npus/ascend_npu_faq.mdx]

  - id: pd-dp-rank-conflict
    from: [sglang]
    patterns: ["follow_bootstrap_room conflict: dispatched to"]
    cause: >-
      A request was sent to one DP rank of prefill, while decode looked for it at the rank that its bootstrap_room
      implies.
    fix: >-
      Do not let the router choose DP ranks, or set SGLANG_DISAGGREGATION_FORCE_QUERY_PREFILL_DP_RANK=1 on both sides.
    source: [sgl-project/sglang python/sglang/srt/disaggregation/common/conn.py]

  - id: pd-direct-request
    level: consequence
    from: [sglang]
    patterns:
      - request received without bootstrap room id
      - request received without boostrap room id
      - bootstrap_room should not be none
    cause: A request went straight to a prefill or decode worker, which cannot answer alone.
    fix: Send requests to the router's port, and start the router with --pd-disaggregation.
    source: [SGLang 0.5.12 output, sgl-project/sglang python/sglang/srt/managers/data_parallel_controller.py]
