# Ray, which spreads an instance over several nodes.
format: 1
failures:
  - id: ray-shm-small
    patterns:
      - system memory request exceeds memory available in /dev/shm
      - configured object store size ... exceeds /dev/shm size
    cause: The container's /dev/shm is smaller than Ray's object store.
    fix:
      - Start a new container with a --shm-size above the request in the message, or give Ray a smaller object store.
    source: [https://github.com/gpustack/gpustack/issues/5014, ray-project/ray python/ray/_private/services.py]

  - id: ray-no-devices
    from: [vllm]
    patterns:
      - current node has no ... available. current_node_resource
      - cannot provide a placement group
      - "Error: the number of required ... exceeds the total number of available"
      - ray does not allocate any ... on the driver node
      - not enough resources to allocate ... placement groups
      - not enough resources to allocate ... dp ranks
      - not enough total available nodes (
      - no nodes with resources found in ray cluster
      - driver node id ... is not included in a placement group
    cause: &ray-no-devices >-
      Ray has fewer free cards than the parallel sizes ask for. A node has not joined, Ray does not count its cards, or an
      earlier run still holds them.
    fix: &ray-no-devices-fix
      - Compare the free cards in ray status with tp x pp x dp.
      - {for: [ascend], text: "They must be listed as NPU, not GPU."}
      - VLLM_HOST_IP on each node must be the address that Ray knows it by.
    source:
      - vllm-project/vllm vllm/v1/executor/ray_utils.py
      - https://github.com/vllm-project/vllm-ascend/issues/3114
      - https://github.com/vllm-project/vllm-ascend/issues/8306

  # A cluster that is still growing prints these too, so a later start forgives them.
  - id: ray-no-devices
    level: consequence
    for: [vllm]
    patterns: [waiting for creating a placement group of specs, no available node types can fulfill resource request]
    cause: *ray-no-devices
    fix: *ray-no-devices-fix
    source: [vllm-project/vllm vllm/v1/executor/ray_utils.py, https://github.com/vllm-project/vllm/issues/7815]

  - id: ray-node-address
    from: [vllm]
    patterns:
      - every node should have a unique ip address
      - "the dp master node (ip: ... is missing or dead"
      - "AssertionError: the first node must be the head node"
    cause: vLLM and Ray disagree about the nodes' addresses.
    fix:
      - >-
        On each node, set VLLM_HOST_IP to that node's own address before Ray starts. --data-parallel-address must be one
        that ray list nodes shows.
    source: [vllm-project/vllm vllm/executor/ray_distributed_executor.py, vllm-project/vllm vllm/v1/engine/utils.py]

  - id: ray-head-unreachable
    level: symptom
    patterns:
      - could not find any running ray instance
      - unable to connect to gcs (ray head)
      - failed to connect to gcs within
    cause: Ray's head node does not answer. It was not started or has stopped, or its address or port is wrong or blocked.
    fix:
      - Start the head first, and check with ray status on each node that it is reached (port 6379 by default).
    source: [ray-project/ray python/ray/_private/services.py]

  - id: ray-version-differs
    patterns: ["version mismatch: the cluster was started with"]
    cause: This node's Ray or Python is not the version that the head runs.
    fix:
      - Use the same image on every node.
    source: [ray-project/ray python/ray/_private/utils.py]

  - id: ray-step-timeout
    level: symptom
    patterns: ["RayChannelTimeoutError:", increase RAY_CGRAPH_get_timeout which is currently]
    unless: [except RayChannel]
    cause: >-
      A Ray worker did not return a step's result in time. A rank is stuck, often in a transfer between nodes, or the step
      is only slow.
    fix:
      - >-
        Look for an earlier error under /tmp/ray/session_latest/logs on each node. If it is only slow, raise
        RAY_CGRAPH_get_timeout.
      - {for: [vllm], unless_set: [enforce-eager], text: --enforce-eager shows whether graph mode is to blame.}
    may_be_fabric: true
    source:
      - ray-project/ray python/ray/dag/compiled_dag_node.py
      - https://github.com/vllm-project/vllm-ascend/issues/1238
      - https://github.com/vllm-project/vllm/issues/29373
