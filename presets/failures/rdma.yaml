# RDMA devices, their memory and their network.
format: 1
failures:
  - id: rdma-gid
    patterns:
      - gid is null
      - no suitable gid found
      - failed to query gid
      - has no gid table entries
      - check your gid index
    without: [the server is fired up and ready to roll, application startup complete]
    cause: &rdma-gid-cause >-
      Mooncake found no usable GID on the RDMA device. This is common on bonded RoCE NICs and in containers.
    fix: &rdma-gid-fix >-
      List the GIDs with show_gids and set MC_GID_INDEX to the RoCE v2 entry that has the NIC's routable address, on
      both sides.
    source:
      - https://github.com/sgl-project/sglang/pull/30737
      - kvcache-ai/Mooncake docs/source/troubleshooting/troubleshooting.md

  - id: rdma-gid
    patterns:
      - gid is null
      - no suitable gid found
      - failed to query gid
      - has no gid table entries
    with: [transfer failed, KVTransferError, no available rnic]
    cause: *rdma-gid-cause
    fix: *rdma-gid-fix
    source:
      - https://github.com/sgl-project/sglang/pull/30737
      - kvcache-ai/Mooncake docs/source/troubleshooting/troubleshooting.md

  - id: rdma-gid
    level: symptom
    patterns: [failed to modify qp to rtr]
    cause: >-
      An RDMA connection could not be set up. Usually the GID index is wrong; an MTU that differs (MC_MTU) does it too,
      as do NICs with no route between them.
    fix: *rdma-gid-fix
    may_be_fabric: true
    source: [kvcache-ai/Mooncake docs/source/troubleshooting/troubleshooting.md]

  - id: rdma-register
    patterns:
      - failed to register memory
      - memory registration failed
      - mooncake failed to register
      - ibv_reg_mr ... failed
      - out of mr size
      - CREATE_MKEY ... failed
      - exceeds device max_mr_size
      - required for gpu rdma without
    without:
      - ascend_direct_transport
      - AscendDirectTransport
      - "register mem ret:"
      - overlapped memory region
      - zero length memory region
      - vllm_ascend
    unless: [warm-up failed, nixl]
    cause: >-
      The RDMA NIC could not register the KV cache. A limit on registered memory was hit, or the peer-memory driver is
      not loaded.
    fix:
      - >-
        Lift the memlock limit (ulimit -l unlimited, or --ulimit memlock=-1 for a container) and keep the cache below
        max_mr_size in ibv_devinfo -v. "Bad address" means that the card's peer-memory kernel module is not loaded.
      - for: [mtt]
        text: mt_peermem must be loaded, and /sys/module/mtgpu/parameters/tp_pci_vender_id must read 5555.
    source:
      - kvcache-ai/Mooncake docs/source/troubleshooting/troubleshooting.md
      - https://github.com/sgl-project/sglang/issues/6193
      - https://docs.mthreads.com/sglang-musa/sglang-musa-doc-online/faq

  - id: rdma-device
    patterns:
      - no valid ib devices specified
      - invalid ib devices specified
      - duplicate ib devices specified
      - no ib devices found in
      - no ib devices configured for gpu
      - infiniband sysfs path not found
      - "no matched device found:"
      - no available rnic
      - cannot initialize rdma resources
      - requires hca names without port suffixes
    unless: [deduplicating]
    cause: &rdma-device-cause The RDMA devices named do not exist here, or none is up.
    fix: &rdma-device-fix
      - >-
        Name only devices that ibdev2netdev shows as Up on this host, each once. A container needs /dev/infiniband and
        the host network.
      - for: [sglang]
        text: They go in --disaggregation-ib-device; without the flag they are discovered.
      - for: [vllm, mindie]
        text: MC_TE_FILTERS limits Mooncake to the devices that it lists.
    source:
      - sgl-project/sglang python/sglang/srt/server_args.py
      - kvcache-ai/Mooncake docs/source/troubleshooting/troubleshooting.md

  - id: rdma-device
    level: symptom
    patterns: [device ... port not active]
    without: [the server is fired up and ready to roll, application startup complete]
    cause: *rdma-device-cause
    fix: *rdma-device-fix
    source:
      - sgl-project/sglang python/sglang/srt/server_args.py
      - kvcache-ai/Mooncake docs/source/troubleshooting/troubleshooting.md

  - id: rdma-queue-pairs
    patterns:
      - failed to create qp ... cannot allocate memory
      - failed to create completion queue ... cannot allocate memory
    cause: The RDMA NIC could not make another queue. Too many connections are open, or the memlock limit is low.
    fix: >-
      Count them with rdma resource, and lift the limit with ulimit -l unlimited. With Mooncake,
      MC_ENABLE_DEST_DEVICE_AFFINITY=1 opens fewer; older releases also leak them when peers fail.
    source: [kvcache-ai/Mooncake docs/source/troubleshooting/troubleshooting.md]

  - id: rdma-memory-access
    level: symptom
    patterns:
      - process failed for slice ... local protection error
      - process failed for slice ... remote access error
      - local access violation work queue error
    cause: >-
      The NIC was refused access to the memory of a transfer. Usually direct RDMA does not work between this NIC and
      this card, as across PCIe switches; or the memory is no longer registered.
    fix:
      - >-
        Give each card the NIC on its own PCIe switch, and check that the peer-memory module is loaded. Test each pair
        with ib_write_bw on device memory. If the peer was restarted, restart this side too.
      - for: [sglang]
        text: --disaggregation-ib-device takes a JSON mapping from card number to NICs.
    source:
      - https://github.com/kvcache-ai/Mooncake/issues/284
      - https://github.com/kvcache-ai/Mooncake/issues/851
      - https://github.com/kvcache-ai/Mooncake/issues/277

  - id: rdma-network
    level: symptom
    patterns:
      - transport retry counter exceeded
      - process failed for slice
      - failed to modify qp to init
      - cannot make connection for endpoint
      - an error cqe occurred
      - failed to exchange handshake description
      - handshake request rejected by peer
      - work request flushed error
      - timed out waiting for rdma ready ack
      - cq completion timeout diagnostic
    unless: [local protection error, remote access error]
    cause: >-
      A transfer between hosts failed. If both sides are alive, the RDMA network is at fault: usually the hosts are on
      different subnets or a link is bad. /health does not test this path.
    fix: &rdma-network-fix
      - >-
        Check that the peer is still running. Then put the RDMA NICs on one subnet with the same MTU, and test each
        pair. If a test fails, have the fabric checked.
      - for: [ascend]
        text: hccn_tool shows each NPU's link and pings the peer's NPUs.
      - for: [mtt]
        text: ib_write_bw tests a pair.
      - for: [sglang]
        if_set: [disaggregation-ib-device]
        text: Name only connected NICs in --disaggregation-ib-device.
      - for: [vllm]
        text: Each side must also reach the other's own address, at kv_port and the ports just above it.
      - for: [mindie, ascend]
        text: Every device_ip in the rank table must match /etc/hccn.conf on its host.
    may_be_fabric: true
    source:
      - https://docs.mthreads.com/sglang-musa/sglang-musa-doc-online/faq
      - kvcache-ai/Mooncake docs/source/troubleshooting/troubleshooting.md
      - Ascend/MindIE-LLM docs/zh/faq/faq.md

  - id: rdma-network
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
    without: [Body failed ... bad address, "failed to connect to target: ... status:", "] connect timeout to:", tcp_transport.cpp]
    cause: >-
      The KV cache did not get from prefill to decode. Either the other side has died, or the network that carries the
      cache is at fault. /health does not test this path.
    fix: *rdma-network-fix
    may_be_fabric: true
    source:
      - https://docs.mthreads.com/sglang-musa/sglang-musa-doc-online/faq
      - kvcache-ai/Mooncake docs/source/troubleshooting/troubleshooting.md
      - Ascend/MindIE-LLM docs/zh/faq/faq.md
