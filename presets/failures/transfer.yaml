# The libraries that move the KV cache: Mooncake, its store, MemFabric and NIXL.
format: 1
failures:
  - id: mooncake-tcp-fallback
    patterns:
      - session::writeBody failed ... bad address
      - session::readBody failed ... bad address
      - attempt to write data ... bad address
      - attempt to read data ... bad address
    cause: >-
      Mooncake is sending over TCP, as it does when it finds no RDMA device, and this build cannot read or write device
      memory that way.
    fix: &mooncake-tcp-fallback-fix
      - >-
        Use a Mooncake built for this card. Unset MC_FORCE_TCP, and give the server an RDMA device: ibv_devinfo must
        list one where it runs, and a container needs /dev/infiniband.
      - for: [ascend]
        text: >-
          The Ascend build (mooncake-transfer-engine-npu, or one made with USE_ASCEND_DIRECT) uses the NPUs' own links
          and needs no such device.
      - for: [mtt]
        text: The MUSA build is mooncake-transfer-engine-musa.
    source:
      - https://github.com/sgl-project/sglang/issues/7118
      - https://github.com/kvcache-ai/Mooncake/issues/257
      - kvcache-ai/Mooncake README.md

  - id: mooncake-tcp-fallback
    level: symptom
    patterns:
      - remote mooncake session ... is not alive
      - failed to get kvcache from prefill instance
      - failed to send kv chunk of
      - mooncake transfer failed
      - decode instance could be dead
      - sync batch data transfer timeout
    with: [no rdma devices found, found 0 HCAs]
    without: [ascend_direct_transport, AscendDirectTransport]
    cause: >-
      A transfer failed after Mooncake found no RDMA device and fell back to TCP, which is slow and which many builds
      cannot use for device memory.
    fix: *mooncake-tcp-fallback-fix
    source:
      - https://github.com/sgl-project/sglang/issues/7118
      - https://github.com/kvcache-ai/Mooncake/issues/257
      - kvcache-ai/Mooncake README.md

  - id: mooncake-tcp-failed
    level: symptom
    patterns:
      - remote mooncake session ... is not alive
      - failed to get kvcache from prefill instance
      - failed to send kv chunk of
      - mooncake transfer failed
      - pull kv failed
      - decode instance could be dead
      - sync batch data transfer timeout
      - sync data transfer timeout
    with: [tcp_transport.cpp]
    without: [no rdma devices found, found 0 HCAs, Body failed ... bad address]
    cause: >-
      The KV cache did not get from prefill to decode over Mooncake's TCP transport. The other side has died, cannot be
      reached on its random ports, or is too slow.
    fix: Check that the peer still runs, on the host network, and that no firewall is between them. Use RDMA if the hosts have it.
    may_be_fabric: true
    source: [kvcache-ai/Mooncake docs/source/troubleshooting/troubleshooting.md]

  - id: mooncake-tcp-segfault
    patterns:
      - "in mooncake:: ... Session::writeBody"
      - "in mooncake:: ... Session::readBody"
      - "in mooncake::TcpTransport::"
    cause: The process crashed inside Mooncake's TCP transport. Some releases do so after a time under load.
    fix: Use RDMA if the hosts have it. Otherwise try a newer Mooncake in a spare container.
    source: [https://github.com/kvcache-ai/Mooncake/issues/1267, https://github.com/kvcache-ai/Mooncake/issues/2145]

  - id: mooncake-tcp-ports
    patterns: [tcp_transport ... cannot assign requested address, "TcpTransport:: ... cannot assign requested address"]
    cause: Mooncake's TCP transport opens a connection for each transfer, and the host has run out of outgoing ports.
    fix: Set MC_TCP_ENABLE_CONNECTION_POOL=1 on both sides, or use RDMA.
    source: [kvcache-ai/Mooncake docs/source/troubleshooting/troubleshooting.md]

  - id: mooncake-peer-unreachable
    level: symptom
    patterns:
      - "SocketHandShakePlugin: connect()"
      - TcpTransport::getConnection failed to create connection
      - tcp lane connection to ... failed
      - cannot get target segment description
      - cannot find segment descriptor for target_id
    cause: >-
      Mooncake could not reach its peer over TCP. The peer has stopped, gave an address that this host cannot reach, or
      is behind a firewall.
    fix:
      - >-
        Check that the peer runs, on the host network. Its ports are random: open them between the hosts, or confine
        them with MC_MIN_RPC_PORT and MC_MAX_RPC_PORT.
      - for: [sglang]
        text: If the address shown is wrong, set SGLANG_HOST_IP on the peer.
      - for: [vllm]
        text: If the address shown is wrong, set VLLM_HOST_IP on the peer.
    may_be_fabric: true
    source:
      - kvcache-ai/Mooncake docs/source/troubleshooting/troubleshooting.md
      - kvcache-ai/Mooncake mooncake-transfer-engine/src/transfer_metadata_plugin.cpp

  - id: mooncake-ascend-link
    level: symptom
    from: [ascend]
    patterns:
      - "failed to connect to target: ... status:"
      - "] failed to connect to segment:"
      - "] connect timeout to:"
      - "] transfer timeout to:"
      - "] transfer failed to: ... errmsg"
      - "transfer slice failed with status:"
    cause: >-
      Mooncake could not make or keep a link between two NPUs. The peer is down or too busy, the NPUs cannot reach each
      other, or a container lacks /etc/hccn.conf.
    fix:
      - >-
        Check that the peer runs, and that both containers have the host network and /etc/hccn.conf. With hccn_tool,
        ping the peer's NPUs and compare the TLS setting. After a timeout under load, raise ASCEND_CONNECT_TIMEOUT and
        ASCEND_TRANSFER_TIMEOUT (milliseconds). The first error under ~/ascend/log gives the reason.
      - for: [910b]
        text: If both sides share a host, try HCCL_INTRA_ROCE_ENABLE=1.
    may_be_fabric: true
    source:
      - kvcache-ai/Mooncake docs/source/design/transfer-engine/ascend_direct_transport.md
      - https://github.com/vllm-project/vllm-ascend/issues/5635
      - https://github.com/vllm-project/vllm-ascend/issues/7401
      - https://github.com/kvcache-ai/Mooncake/issues/3749

  - id: mooncake-ascend-register
    level: symptom
    from: [ascend]
    patterns: ["] register mem ret:"]
    cause: &mooncake-ascend-register-cause >-
      Mooncake could not register the KV cache with the NPU. Over HCCS each buffer must begin on a 2 MB boundary; a
      buffer that is registered twice is refused too.
    fix: &mooncake-ascend-register-fix >-
      Use the Mooncake and CANN that came with the engine's image, and turn off any other feature that registers the
      same memory. The first error under ~/ascend/log gives the reason.
    source:
      - kvcache-ai/Mooncake docs/source/design/transfer-engine/ascend_direct_transport.md
      - https://github.com/vllm-project/vllm-ascend/issues/13974

  - id: mooncake-ascend-register
    level: symptom
    for: [ascend]
    patterns: [mooncake memory registration failed, mooncake failed to register]
    without: [overlapped memory region, zero length memory region]
    cause: *mooncake-ascend-register-cause
    fix: *mooncake-ascend-register-fix
    source:
      - kvcache-ai/Mooncake docs/source/design/transfer-engine/ascend_direct_transport.md
      - https://github.com/vllm-project/vllm-ascend/issues/13974

  - id: mooncake-bad-region
    level: symptom
    patterns:
      - transfer engine does not support overlapped memory region
      - transfer engine does not support zero length memory region
    cause: >-
      The engine asked Mooncake to register a buffer that is empty or overlaps another. That is a fault in its support
      for this model's cache, not in the network.
    fix: Try without speculative decoding and cache offloading, or with a release whose notes name P/D for this model.
    source: [kvcache-ai/Mooncake mooncake-transfer-engine/src/transfer_engine_impl.cpp]

  - id: mooncake-build
    patterns:
      - "error: please install mooncake by following"
      - "ModuleNotFoundError: No module named 'mooncake"
      - requires a newer version of mooncake-transfer-engine
      - requires mooncake-transfer-engine >=
      - unsupported transport ... please rebuild mooncake
      - protocol ' ... ' requires -DUSE_
      - please upgrade your 'mooncake-transfer-engine'
    unless: [warning]
    cause: Mooncake is missing, too old, or built without the transport that is asked for.
    fix:
      - >-
        Use an image that has Mooncake built for this card, or add it in a spare container. An import error just above
        names any library that it lacks.
      - for: [ascend]
        text: The Ascend build is mooncake-transfer-engine-npu.
      - for: [mtt]
        text: The MUSA build is mooncake-transfer-engine-musa.
      - for: [sglang, ascend]
        unless_set: [disaggregation-transfer-backend=ascend]
        text: Or use --disaggregation-transfer-backend ascend, which needs no Mooncake.
    source:
      - sgl-project/sglang python/sglang/srt/distributed/device_communicators/mooncake_transfer_engine.py
      - kvcache-ai/Mooncake README.md

  - id: mooncake-init
    level: symptom
    patterns:
      - mooncake transfer engine initialization failed
      - failed to initialize AdxlEngine
      - failed to install ascend transport
    cause: >-
      Mooncake's transfer engine did not start. Usually it found no usable device, or was given an address that is not
      this host's.
    fix:
      - >-
        Read Mooncake's first error above this line; it begins with E and the date. Check that Mooncake is built for
        this card.
      - for: [ascend]
        text: A container needs /etc/hccn.conf and the host network.
      - for: [mtt]
        text: A container needs /dev/infiniband and the host network.
    source:
      - kvcache-ai/Mooncake mooncake-transfer-engine/src/transfer_engine_impl.cpp
      - kvcache-ai/Mooncake docs/source/troubleshooting/troubleshooting.md

  - id: mooncake-store-master
    level: symptom
    patterns:
      - "] failed to connect to master"
      - failed to create client after ... retries
      - failed to mount segment
      - mount_segment_to_master_failed
      - master_client.cpp ... rpc call failed
      - failed to setup mooncake store
      - "StoragePlugin: unable to connect"
      - error from etcd client
    cause: >-
      The server could not join the Mooncake store. Usually mooncake_master or the metadata server is not running, or is
      not at the address configured.
    fix: >-
      Start mooncake_master first. Check master_server_address and metadata_server in the store's settings from this
      host, with no proxy. If only mounting fails, try a smaller global_segment_size.
    source:
      - kvcache-ai/Mooncake docs/source/troubleshooting/troubleshooting.md
      - https://github.com/kvcache-ai/Mooncake/issues/1050
      - https://github.com/vllm-project/vllm-ascend/issues/9841

  - id: mooncake-store-transfer
    level: symptom
    patterns: [failed to complete transfers after, "for key ... TRANSFER_FAIL"]
    cause: >-
      A block did not reach the Mooncake store, or come back from it, in time. The peer that holds that segment has
      stopped or is overloaded, or the link to it is bad.
    fix: An earlier line of the transport names the peer. Check that it still runs, then test the link to it.
    source: [kvcache-ai/Mooncake mooncake-store/src/transfer_task.cpp]

  - id: mooncake-store-version
    patterns: ["master_client.cpp ... version mismatch: server=", master_client.cpp ... invalid rpc arg]
    cause: The Mooncake store's master and this client are of different releases.
    fix: Run mooncake_master from the same image as the servers.
    source: [kvcache-ai/Mooncake mooncake-store/src/master_client.cpp, https://github.com/LMCache/LMCache/issues/1518]

  - id: pd-store-url
    level: symptom
    from: [ascend]
    patterns:
      - ascend transfer engine initialization failed
      - memfabric transferengine initialization failed
      - failed to init smem_trans
    without: [hybm core init failed]
    cause: >-
      The Ascend transfer engine could not reach its store. Usually ASCEND_MF_STORE_URL is unset, a placeholder, or
      differs between servers.
    fix:
      - >-
        Set ASCEND_MF_STORE_URL on every prefill and decode server to tcp://ADDRESS:PORT, with the first prefill host's
        address and a free port. If it is right, the memfabric errors just above this line give the reason.
      - for: [910b]
        text: Between A2 hosts, also set ASCEND_MF_TRANSFER_PROTOCOL=device_rdma.
    source:
      - https://github.com/sgl-project/sglang/issues/22840
      - sgl-project/sglang python/sglang/srt/disaggregation/ascend/transfer_engine.py

  - id: memfabric-device
    level: symptom
    from: [ascend]
    patterns:
      - hybm core init failed
      - HalGvaAlloc ... failed
      - alloc gva local mem error
    cause: >-
      MemFabric, which moves the KV cache, could not set itself up on the NPU. Usually it does not fit this driver or
      CANN, or its protocol does not fit the chip.
    fix: >-
      Use the image made for this chip, on the driver that its notes ask for. On A2, set
      ASCEND_MF_TRANSFER_PROTOCOL=device_rdma on every server: the default is sdma.
    source:
      - https://github.com/sgl-project/sglang/issues/10748
      - https://github.com/Ascend/sglang/issues/783
      - sgl-project/sglang python/sglang/srt/disaggregation/ascend/transfer_engine.py

  - id: memfabric-missing
    from: [ascend]
    patterns:
      - "ModuleNotFoundError: No module named 'memfabric_hybrid"
      - "ModuleNotFoundError: No module named 'mf_adapter"
    cause: >-
      MemFabric, which moves the KV cache between Ascend hosts, is not installed, or not under the name that this
      release imports.
    fix: >-
      Use this release's own image, or add the package that the error names in a spare container. memfabric-hybrid has
      replaced mf_adapter.
    source: [sgl-project/sglang python/sglang/srt/disaggregation/ascend/transfer_engine.py]

  - id: nixl-backend
    level: symptom
    patterns:
      - nixlBackendError
      - "createBackend: ... NIXL_ERR_"
      - nixl backend ' ... ' not found
      - nixl memory registration failed for
      - please install nixl by following
    cause: >-
      NIXL could not start its back end or use this memory. Usually its UCX is built without support for this card, or
      has no usable RDMA device.
    fix:
      - >-
        Read the UCX error just above. ucx_info -d lists what UCX can use; UCX_TLS and UCX_NET_DEVICES must name nothing
        else. A container needs /dev/infiniband and --ulimit memlock=-1.
      - for: [ascend, mtt]
        text: On this card, use the transfer back end that the vendor's image ships.
    source:
      - https://github.com/ai-dynamo/nixl/issues/177
      - https://github.com/LMCache/LMCache/issues/605
      - sgl-project/sglang python/sglang/srt/disaggregation/nixl/transport.py

  - id: nixl-peer-lost
    level: symptom
    patterns: [NIXL_ERR_REMOTE_DISCONNECT]
    cause: >-
      NIXL lost its connection to the other side, which stopped or restarted, or cannot be reached on the devices that
      UCX chose.
    fix: >-
      Read the other side's log, and restart both. If both were alive, name NICs that reach each other in
      UCX_NET_DEVICES.
    may_be_fabric: true
    source: [https://github.com/ai-dynamo/nixl/issues/1983]
