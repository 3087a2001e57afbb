# Ports, interfaces, names and proxies.
format: 1
harmless:
  - the hostname of the client socket cannot be retrieved
  - socket cannot be initialized ... address family not supported by protocol

failures:
  - id: address-in-use
    patterns:
      - address already in use
      - EADDRINUSE
      - "[Errno 98]"
      - is used by a process already
      - is not available in ... seconds
      - port is already in use. dist_init_port
      - couldn't bind http server socket
      - socket bind failed
      - port is already allocated
      - could not bind port ... on any configured address family
    unless: [hccl, retrying]
    cause: >-
      Another process listens on a port that this one needs. It is often a previous run, or a second instance on the
      host network.
    fix:
      - Find the owner with ss -ltnp. Stop it if it is yours, or choose another port.
      - for: [sglang]
        text: >-
          Instances on one host each need their own --port, --dist-init-addr port, --nccl-port and
          --disaggregation-bootstrap-port (8998 by default). DP attention also takes the ports just above that of
          --dist-init-addr.
      - for: [vllm]
        text: >-
          Instances on one host each need their own --port and --data-parallel-rpc-port. In P/D each rank adds its
          number to kv_port, so keep the instances' kv_port values well apart.
      - for: [sglang, vllm, router]
        text: Each router also needs its own --prometheus-port.
      - for: [mindie]
        text: Instances on one host each need their own port, managementPort and metricsPort in config.json.
      - for: [llama.cpp]
        text: Set another --port, and check that --host is an address of this host.
    source:
      - https://github.com/sgl-project/sglang/pull/21268
      - sgl-project/sglang python/sglang/srt/utils/network.py
      - Ascend/MindIE-LLM docs/zh/faq/faq.md

  - id: address-in-use
    level: symptom
    from: [mindie]
    patterns: [failed to listen ... port are legal]
    cause: MindIE could not listen. Another process has the port, or the address is not one of this host's.
    fix: Find the port's owner with ss -ltnp, and set a free port and a local ipAddress in MindIE's config.json.
    source: [https://github.com/gpustack/gpustack/issues/3894]

  - id: port-out-of-range
    patterns:
      - port must be 0-65535
      - has invalid port number ... valid tcp port range
      - "error: port out of range"
    cause: >-
      A port is above 65535. Engines work out further ports by adding to those that they are given, so a high one can
      overflow.
    fix: Choose lower ports. Below 32768 they also stay clear of those that Linux hands to outgoing connections.
    source: [sgl-project/sglang python/sglang/srt/utils/network.py]

  - id: socket-path-too-long
    patterns: [ipc path ... is longer than ... characters]
    cause: >-
      The processes talk through a socket file in the temporary folder, and its path is longer than the 107 characters
      allowed.
    fix:
      - Set TMPDIR to a short path on a local disk.
      - for: [vllm]
        text: VLLM_RPC_BASE_PATH, if set, must be short too.
    source: [zeromq/pyzmq]

  - id: host-name-unresolved
    level: symptom
    patterns:
      - "socket.gaierror: [Errno -2]"
      - "socket.gaierror: [Errno -3]"
      - "socket.gaierror: [Errno -5]"
      - "error: cannot resolve host"
      - the ipv4 network addresses of ... cannot be retrieved
    without: [huggingface.co, hf-mirror, modelscope.cn, port=443, ":443 ssl"]
    cause: A host name did not resolve. It may be a peer's, this host's own, or a placeholder left in an address.
    fix: >-
      Use numeric addresses, or list every node, this one included, in /etc/hosts where the server runs. getent hosts
      NAME tests a name.
    source:
      - sgl-project/sglang python/sglang/srt/utils/network.py
      - kvcache-ai/Mooncake docs/source/troubleshooting/troubleshooting.md

  - id: no-local-address
    patterns: ["ValueError: can not get local ip", not valid lan address found]
    cause: >-
      The server could not work out this host's address. That happens on a host with no default route, or none but
      loopback.
    fix:
      - Check that ip -br addr shows an address which the other hosts reach, where the server runs.
      - for: [sglang]
        text: Put it in SGLANG_HOST_IP.
      - for: [vllm]
        text: Put it in VLLM_HOST_IP.
    source:
      - sgl-project/sglang python/sglang/srt/utils/network.py
      - kvcache-ai/Mooncake mooncake-transfer-engine/src/transfer_engine_impl.cpp

  - id: wrong-nic
    patterns:
      - _SOCKET_IFNAME ... is invalid
      - HCCL_IF_IP ... is invalid
      - by HCCL_SOCKET_IFNAME, but not found
      - get host ip fail by socket ifname
      - "unable to find address for:"
      - "unable to find interface for:"
      - no socket interface found
      - "ZMQError: Cannot assign requested address"
      - error while attempting to bind ... cannot assign requested address
      - could not bind on any address out of
      - failed to bind ... cannot assign requested address
    cause: &no-such-nic >-
      A network interface or address in the settings does not exist on this host, or a name and an address were mixed
      up.
    fix: &wrong-nic-fix
      - >-
        Find the NIC that reaches the other hosts with ip route get PEER (often bond0), and put its name in
        GLOO_SOCKET_IFNAME on each host. A container needs the host network.
      - for: [ascend]
        text: HCCL_SOCKET_IFNAME takes the same name, and HCCL_IF_IP this host's own numeric address.
      - for: [mtt]
        text: MCCL_SOCKET_IFNAME takes the same name.
      - for: [sglang]
        text: --host and SGLANG_HOST_IP must be this host's own, and --dist-init-addr the first node's.
      - for: [vllm]
        text: --host and VLLM_HOST_IP must be this host's own, and --data-parallel-address the first node's.
      - for: [mindie]
        text: MIES_CONTAINER_IP, and ipAddress in config.json, must be this host's own.
    source:
      - https://github.com/aws-samples/aws-do-eks/pull/51
      - https://github.com/ai-dynamo/dynamo/issues/2706
      - https://docs.mthreads.com/sglang-musa/sglang-musa-doc-online/faq
      - hicann/hccl docs/zh/user_guide/fault_diagnosis

  # SGLang then finds an address in another way.
  - id: wrong-nic
    level: symptom
    from: [sglang]
    patterns: [can not get local ip from nic]
    without: [the server is fired up and ready to roll]
    cause: *no-such-nic
    fix: *wrong-nic-fix
    source: [sgl-project/sglang python/sglang/srt/utils/network.py]

  - id: wrong-nic
    level: symptom
    patterns:
      - connectFullMesh failed
      - failed to connect ... remote=[
      - "gloo ... connect [ ... ]:"
      - "SO_ERROR: ... remote=["
      - ccl warn ... connect to ... failed
      - ccl warn ... call to connect failed
      - no interface found in the same subnet
      - bootstrap ... network is unreachable
      - client socket has timed out ... connect to (172.17.
      - "transport netsocket: connection failed"
      - "transport netsocket: ... timeout"
      - socketStartConnect ... failed
      - socketPollConnect ... no route to host
      - warn socketPollConnect
      - no usable listening interface found
      - ss1.ss_family == ss2.ss_family
    cause: >-
      The ranks cannot reach each other. Usually a host offered the address of the wrong interface, such as loopback or
      a Docker bridge.
    fix: *wrong-nic-fix
    may_be_fabric: true
    source:
      - https://github.com/sgl-project/sglang/issues/3226
      - https://docs.mthreads.com/sglang-musa/sglang-musa-doc-online/faq
      - Ascend/MindIE-LLM docs/zh/faq/faq.md

  - id: proxy
    patterns:
      - "AssertionError: <Response [502]>"
      - "AssertionError: <Response [504]>"
      - res=<Response [502]>
      - res=<Response [504]>
      - <Response [407]>
      - "AssertionError: <Response [403]>"
      - res=<Response [403]>
      - the requested url could not be retrieved
      - squid software foundation
      - X-Squid-Error
      - proxy authentication required
      - "\"GET http:// ... model_info HTTP/1.1\" 403"
      - "\"GET http:// ... model_info HTTP/1.1\" 50"
      - "failed to get prefill server info: 502"
      - "failed to get prefill server info: 403"
      - ProxyError
      - unable to connect to proxy
      - tunnel connection failed
    unless: [warning]
    cause: &proxy-cause >-
      A request, usually the server's own warm-up, went through an HTTP proxy that could not deliver it.
    fix: &proxy-fix >-
      Unset http_proxy, https_proxy and all_proxy, in both letter cases, for the servers and the router. Or list
      0.0.0.0, 127.0.0.1, localhost and every node's address in no_proxy.
    source:
      - https://github.com/sgl-project/sglang/issues/16855
      - https://github.com/sgl-project/sglang/issues/4094
      - https://github.com/sgl-project/sglang/issues/9155

  - id: proxy
    level: symptom
    patterns:
      - <Response [502]>
      - <Response [504]>
      - "AssertionError: <Response [503]>"
      - res=<Response [503]>
    unless: [warning]
    cause: *proxy-cause
    fix: *proxy-fix
    source:
      - https://github.com/sgl-project/sglang/issues/16855
      - https://github.com/sgl-project/sglang/issues/4094
      - https://github.com/sgl-project/sglang/issues/9155

  - id: proxy
    patterns:
      - "invalid port: ':"
      - unknown scheme for proxy url
      - using socks proxy, but
      - missing dependencies for socks support
      - proxy keys should use proper url forms
    cause: >-
      The HTTP client cannot use a proxy variable in the environment, such as a SOCKS URL or an IPv6 entry in no_proxy.
    fix: Unset http_proxy, https_proxy, all_proxy and no_proxy, in both letter cases, before the launch.
    source: [https://github.com/sgl-project/sglang/pull/28503, https://github.com/sgl-project/sglang/issues/521]

  - id: rendezvous-timeout
    level: consequence
    patterns:
      - the client socket has timed out after
      - the client socket has failed to connect to any
      - timed out after ... waiting for clients
      - timed out initializing process group in store based barrier
      - failed to receive worker ports from node 0
      - timeout waiting for worker ports from node 0
    cause: The ranks did not all meet. A node failed or was never started, or it cannot reach the first node.
    fix:
      - >-
        Read the other nodes' logs. Start all nodes together, and let each reach the first one's port through the
        firewall.
      - for: [sglang]
        text: All need the same --dist-init-addr and --nnodes, and a --node-rank of their own.
      - for: [vllm]
        text: >-
          All need the same --data-parallel-address (or --master-addr) and the same parallel sizes, and their ranks must
          add up to the total.
      - for: [mindie]
        text: All need the same rank table in RANK_TABLE_FILE.
    may_be_fabric: true
    source:
      - pytorch/pytorch libtorch_cpu 2.11
      - sgl-project/sglang python/sglang/srt/managers/data_parallel_controller.py

  - id: ranks-out-of-step
    level: symptom
    patterns: [op.preamble.length <= op.nbytes]
    cause: >-
      The ranks fell out of step: one got a message of another size than it expected. Their settings or versions differ,
      or an engine bug gave them different requests.
    fix:
      - >-
        Run the same image and flags on every node of the instance, and restart them together. If it came under load,
        the error just before it is the bug to report.
      - for: [sglang]
        text: In P/D, run prefill with --disable-overlap-schedule.
    source: [sgl-project/sglang docs_new/docs/hardware-platforms/ascend-npus/ascend_npu_faq.mdx]
