# vLLM's KV connectors, and the proxies in front of prefill and decode.
format: 1
failures:
  - id: pd-prompt-logprobs
    level: symptom
    from: [vllm]
    patterns: ["OverflowError: out of range integral type conversion attempted"]
    cause: >-
      The tokenizer was handed an invalid token id. Under P/D this happens when a request with prompt_logprobs reaches
      decode, which never computed the prompt's logits.
    fix:
      - >-
        Do not send prompt_logprobs, or echo with logprobs, through the P/D proxy. Without P/D, try without speculative
        decoding.
    source: [https://github.com/vllm-project/vllm-ascend/issues/13363, https://github.com/vllm-project/vllm/issues/50792]

  - id: kv-config-sizes
    from: [vllm, ascend]
    patterns: [kv transfer ... config has a conflicting ... parallel size]
    cause: The sizes in kv_connector_extra_config are not the ones that this instance runs with.
    fix:
      - >-
        In --kv-transfer-config, give "prefill" and "decode" the real tp_size and dp_size of each side, the same on every
        instance.
    source: [vllm-project/vllm-ascend vllm_ascend/utils.py]

  - id: kv-config-sizes
    level: symptom
    for: [vllm, ascend]
    patterns: [assert "tp_size" in, assert "dp_size" in]
    cause: kv_connector_extra_config lacks the parallel sizes of prefill or decode.
    fix:
      - >-
        In --kv-transfer-config, give "prefill" and "decode" the real tp_size and dp_size of each side, the same on every
        instance.
    source: [vllm-project/vllm-ascend vllm_ascend/distributed/kv_transfer/kv_p2p/mooncake_connector.py]

  - id: pd-layout-refused
    from: [vllm, ascend]
    patterns:
      - prefill tp size must be divisible by decode tp size
      - prefill tp size must be >= decode tp size
      - prefill tp size( ... must be divisible by decode tp size
      - prefill_tp_size ... must be greater than or equal to the decode_tp_size
      - prefill tp_size must equal or larger than decode tp_size
      - only support p node tp size lagger then d node
      - connector does not support different tp size with mamba
      - requires p tensor parallel size to be greater than or equal to
      - decode pp size must be 1
    cause: The connector cannot move the KV cache between these two parallel layouts.
    fix:
      - >-
        Make prefill's --tensor-parallel-size a multiple of decode's; equal sizes are safest. Decode takes no pipeline
        parallelism.
    source:
      - vllm-project/vllm-ascend vllm_ascend/distributed/kv_transfer/kv_p2p
      - vllm-project/vllm-ascend vllm_ascend/ascend_config.py

  - id: pd-mismatch
    from: [vllm]
    patterns:
      - nixl compatibility hash mismatch
      - block sizes of p ( ... must be divisible by each other
      - remote block size must be divisible by local block size
      - does not support different p/d block size
      - "AssertionError: number of kv cache groups must match"
      - remote kv metadata does not contain layer
      - membpull ... layout mismatch
      - is not divisible by remote block size
      - is not divisible by remote tensor parallel size
    cause: Prefill and decode lay out the KV cache differently. This shows only at the first request.
    fix:
      - Give both the same image, model, --block-size, --kv-cache-dtype and speculation method, and restart them.
    source:
      - vllm-project/vllm-ascend vllm_ascend/distributed/kv_transfer/kv_p2p
      - vllm-project/vllm vllm/distributed/kv_transfer

  - id: kv-engine-id
    from: [vllm]
    patterns: [conflict engine id ... with local engine id]
    cause: Prefill and decode have the same engine_id.
    fix:
      - Give each instance an engine_id of its own in --kv-transfer-config.
    source: [vllm-project/vllm-ascend vllm_ascend/distributed/kv_transfer/kv_p2p/mooncake_connector.py]

  - id: kv-connector-unknown
    from: [vllm]
    patterns:
      - "Error: unsupported connector type:"
      - "Error: connector ' ... ' is not registered"
      - no module named 'vllm_ascend.distributed. ... connector
    cause: This version has no KV connector of that name or at that module path. Both have changed between releases.
    fix:
      - Take kv_connector from this version's guide, and leave kv_connector_module_path out for a built-in one.
    source:
      - vllm-project/vllm vllm/distributed/kv_transfer/kv_connector/factory.py
      - vllm-project/vllm-ascend vllm_ascend/distributed/kv_transfer/__init__.py

  - id: kv-connector-hybrid
    from: [vllm]
    patterns:
      - does not support hma but hma is enabled
      - hybrid kv cache manager is disabled but failed to convert
      - multiple kv cache groups are not currently supported with kv connectors
    cause: The model keeps several kinds of cache, and the KV connector or the cache settings allow only one.
    fix:
      - >-
        Use a connector that supports hybrid models, with --no-disable-hybrid-kv-cache-manager. A model that only mixes in
        sliding windows can run with --disable-hybrid-kv-cache-manager.
    source:
      - vllm-project/vllm vllm/distributed/kv_transfer/kv_connector/factory.py
      - vllm-project/vllm vllm/v1/core/kv_cache_utils.py

  - id: kv-port
    level: symptom
    from: [vllm, ascend]
    patterns: [kv cache sending/receiving thread failed to start, timeout waiting for kv cache thread to be ready]
    cause: >-
      The connector's handshake thread did not start, usually because its port is taken. Each card listens on kv_port plus
      its rank.
    fix:
      - Give each instance on a host a kv_port with a free range behind it, one port a card.
    source:
      - vllm-project/vllm-ascend vllm_ascend/distributed/kv_transfer/kv_p2p/mooncake_connector.py
      - https://github.com/vllm-project/vllm-ascend/issues/4725

  - id: kv-handshake
    level: symptom
    for: [vllm, ascend]
    patterns:
      - receive failed after all retries
      - send failed after all retries
      - failed to receive data ... retries
      - failed to receive ack after ... attempts
      - query to port and kv base addr for request ... fail
    cause: >-
      The other side's connector did not answer. That instance is down, its kv_port range is blocked, or the configured
      sizes point at a rank that does not exist.
    fix:
      - Read the other side's log, open its kv_port range, and check tp_size and dp_size in --kv-transfer-config.
    may_be_fabric: true
    source: [vllm-project/vllm-ascend vllm_ascend/distributed/kv_transfer/kv_p2p]

  - id: kv-never-fetched
    level: consequence
    from: [vllm]
    patterns:
      - force freed expired request
      - releasing expired kv blocks for request
      - requests in prefill node fail to receive kv cache transfer done signal
    cause: >-
      Prefill kept a request's KV cache until its time ran out, and decode never fetched it. The request was cancelled, or
      decode is overloaded or cannot reach prefill.
    fix:
      - Read decode's log and the proxy's. If requests queue there, lower the load or add decode instances.
    source: [vllm-project/vllm-ascend vllm_ascend/distributed/kv_transfer/kv_p2p/mooncake_connector.py]

  - id: pd-metaserver
    level: symptom
    from: [vllm, ascend]
    patterns:
      - failed to connect to metaserver
      - access metaserver fail
      - wildcard address ... is not allowed for proxy
    cause: With the layerwise connector, decode calls the proxy back at the proxy's own address, and that does not work.
    fix:
      - Start the layerwise proxy on an address that decode can reach, not 0.0.0.0, and keep http_proxy out of the way.
    source: [vllm-project/vllm-ascend examples/disaggregated_prefill_v1/load_balance_proxy_layerwise_server_example.py]

  - id: pd-worker-refused
    level: consequence
    patterns:
      - all ... attempts failed for /chat/completions
      - all ... attempts failed for /completions
      - all ... attempts failed for streaming
      - error during streaming from decoder
      - "HTTPStatusError: ... error ' ... for url ... /completions"
    cause: The proxy passed a request on, and the prefill or decode instance refused it or broke off.
    fix:
      - >-
        Read that instance's log at the same time. Status 400 or 404 means a fault in the request, such as its length or
        model name.
    source:
      - vllm-project/vllm-ascend examples/disaggregated_prefill_v1/load_balance_proxy_server_example.py
      - https://github.com/vllm-project/vllm/issues/32138

  - id: kv-pool-setup
    level: symptom
    from: [vllm]
    patterns:
      - initialize mooncake failed.
      - variable 'MOONCAKE_CONFIG_PATH' is not set
      - variable 'MMC_LOCAL_CONFIG_PATH' is not set
      - store initialization failed ... check memcache
    cause: >-
      The KV pool's client could not start. Its configuration file is not named, or the pool's master does not answer at the
      address in it.
    fix:
      - >-
        Start the master first. Check the file that MOONCAKE_CONFIG_PATH (or MMC_LOCAL_CONFIG_PATH) names, and the store's
        own errors just above.
    source:
      - vllm-project/vllm-ascend docs/source/user_guide/feature_guide/kv_pool.md
      - https://github.com/vllm-project/vllm-ascend/issues/9841

  - id: kv-pool-access
    level: consequence
    for: [vllm, ascend]
    patterns:
      - failed to put ... keys out of
      - failed to get ... keys out of
      - failed to put key
      - failed to get key
    cause: Blocks could not be written to or read from the KV pool. It is full, a lease ran out, or the transfer failed.
    fix:
      - >-
        Read the store's line before it. NO_AVAILABLE_HANDLE calls for a larger global_segment_size, LEASE_EXPIRED for a
        longer default_kv_lease_ttl; otherwise read ~/ascend/log.
    source:
      - vllm-project/vllm-ascend docs/source/user_guide/feature_guide/kv_pool.md
      - https://github.com/vllm-project/vllm-ascend/issues/9168
      - https://github.com/vllm-project/vllm-ascend/issues/11454
