# HCCL, Ascend's collective communication library.
format: 1
failures:
  - id: hccl-port-in-use
    from: [ascend]
    patterns:
      - Communication_Error_Bind_IP_Port
      - EJ0003
      - (EI0019)
      - (EI0020)
      - failed to enable listening for the ... network adapter socket
      - failed to bind the ip port
      - port ... already been bound
      - port ... been bound already
      - listen on ip ... and specific port ... fail
      - nic listen start failed
      - ra socket listen start fail
    cause: &port-cause >-
      A port that HCCL needs is taken: 60000-60031 on the host or 16666 on the NPU by default.
      Usually a leftover worker of the previous run, or a second instance on this host, holds it.
    fix: &port-fix >-
      Stop your own stale workers, with pdwizard down or by pid, and wait until they have gone. To run instances side by
      side, give each its own HCCL_IF_BASE_PORT, or set HCCL_HOST_SOCKET_PORT_RANGE and HCCL_NPU_SOCKET_PORT_RANGE (both
      take auto). Add the host range to what net.ipv4.ip_local_reserved_ports already lists.
    source:
      - hicann/hccl docs/zh/user_guide/fault_diagnosis
      - https://github.com/vllm-project/vllm-ascend/issues/405

  # Code 7 only says "resource unavailable", but while a communicator is set up that is nearly always a port.
  - id: hccl-port-in-use
    level: symptom
    from: [ascend]
    patterns:
      - GetRootInfo ... error code is 7
      - CommInitRootInfo ... error code is 7
      - HcclGetRootInfo failed, ret[7]
      - SetupServer failed ... ret[7]
    cause: *port-cause
    fix: *port-fix
    source: [hicann/hccl docs/zh/user_guide/fault_diagnosis, https://github.com/InternLM/lmdeploy/pull/4722]

  - id: stale-process
    level: symptom
    from: [ascend]
    patterns:
      - maybe the last training process is running
      - failed to initialize the hccp process
      - EJ0001
    cause: A leftover process from the previous run probably still holds the device.
    fix: Find it with npu-smi info. If the stale process is yours, stop it, wait about 10 seconds and start again.
    source: [https://github.com/hiyouga/LlamaFactory/issues/3839]

  - id: hccl-buffsize
    from: [ascend]
    patterns:
      - HCCL_BUFFSIZE ... too small
      - NEEDED_HCCL_BUFFSIZE
      - hccl buff ... is too small
      - tiling check ... window size failed
    cause: The HCCL buffer is smaller than MoE dispatch needs at this batch size.
    fix:
      - Raise HCCL_BUFFSIZE (in MB) to at least the figure in the message on every rank, or lower the batch size. The increase costs device memory.
      - {for: [vllm], text: The batch is set by --max-num-seqs and --max-num-batched-tokens.}
      - {for: [sglang], text: The batch is set by --max-running-requests and --chunked-prefill-size.}
      - {for: [mindie], text: The batch is set by maxBatchSize and maxPrefillTokens.}
    source: [https://github.com/vllm-project/vllm-ascend/issues/16835]

  - id: hccl-ip-family
    from: [ascend]
    patterns: [ip family ... is not same]
    cause: Some NPUs have IPv4 addresses and others only IPv6.
    fix: >-
      Set HCCL_SOCKET_FAMILY on every host to the family that all NPUs have, AF_INET or AF_INET6 (see hccn_tool -i N -ip
      -g). If they share none, ask the administrator to give them one: a new address breaks the jobs that use the card.
    source: [hicann/hccl docs/zh/user_guide/fault_diagnosis]

  - id: hccl-tls-mismatch
    from: [ascend]
    patterns:
      - for config "tls" is invalid
      - EI0016 ... tls
      - ranklist for enabled tls
      - ranklist for disabled tls
      - some ranks tlsStatus are inconsistent
    cause: The TLS switch differs between NPUs.
    fix: >-
      Read the TLS switch with hccn_tool -i N -tls -g. Ask the administrator which value the cluster uses, and set it on the
      NPUs that differ, while they are idle, with hccn_tool -i N -tls -s enable 0 (or 1).
    source: [hicann/hccl docs/zh/user_guide/fault_diagnosis]

  - id: hccn-conf-missing
    from: [ascend]
    patterns:
      - device ip ... is not set correctly
      - device_ip ... is not set correctly
      - no such file or directory ... hccn.conf
      - can't open conf ... hccn.conf
      - hccn.conf ... no such file or directory
      - ranktable variable ... device_ip ... is invalid
    cause: The NPUs' own addresses could not be read. The service may still start and then answer with wrong or repeating text.
    fix: Mount /etc/hccn.conf (or hccn_tool) into the container, and check on the host that hccn_tool -i N -ip -g shows an address for each NPU.
    source: [https://github.com/vllm-project/vllm-ascend/issues/7711]

  # A symptom: a rank that died of something else makes its peers print the same.
  - id: hccl-link-timeout
    level: symptom
    from: [ascend]
    patterns:
      - getting socket times out
      - Communication_Error_Get_Socket
      - wait socket establish timeout
      - wait links establish completed failed
      - transport init error
      - LINK_ERROR_INFO
      - connect timeout detect result
      - detects that srcRank ... fails to connect to dstRank
      - do not configure ranks belonging to different physical superpod
      - topo exchange ... get socket timeout
      - Communication_Error_Ranktable_Detect
      - EI0006
      - (EI0009)
      - (EI0015)
      - failed to collect cluster information of the communicator
      - failed to connect agent[
      - "TopoExchangeAgent: connect server ... failed"
      - CommInitRootInfo ... error code is 9
      - HcclAllocComResourceByTiling ... ret = 9
      - get qp status timeout
    cause: HCCL could not link two ranks in time. One of them failed or started late, or there is no connectivity between their NPUs.
    fix:
      - >-
        Look for an earlier error on the other ranks. If there is none, use hccn_tool to check the links, ping between the NPUs
        and compare the TLS switch, and check HCCL_SOCKET_IFNAME and the firewall. For slow starts raise HCCL_CONNECT_TIMEOUT
        (120 s by default).
      - not_for: [910b, 310p]
        text: On A3, unset or correct HCCL_LOGIC_SUPERPOD_ID, and between hosts with no HCCS link set HCCL_INTER_HCCS_DISABLE=TRUE.
    may_be_fabric: true
    source:
      - hicann/hccl docs/zh/user_guide/fault_diagnosis
      - https://github.com/vllm-project/vllm-ascend/issues/5461
      - https://github.com/vllm-project/vllm-ascend/issues/9447

  - id: hccl-rank-table
    from: [ascend]
    patterns:
      - the ranktable or rank is invalid
      - Config_Error_Ranktable
      - Ranktable_Check_Failed
      - RanktableConfig ... is not a valid real path
      - HcomLoadRanktableFile ... real path error
      - RanktableCheck ... super_device_id[ ... is invalid
      - in the ranktable is inconsistent with the ip
    unless: [superDeviceId, "device_ip ... is invalid", is not set correctly, ip family]
    cause: The rank table cannot be read, is malformed, or does not match the NPUs' real addresses.
    fix: >-
      Check the file in RANK_TABLE_FILE on every host, or unset the variable if it is left from another job. Each device_ip
      must be what hccn_tool -i N -ip -g shows. For A3, version 1.2 needs a super_device_id for each device.
    source: [hicann/hccl docs/zh/user_guide/fault_diagnosis/rank_table_load_fail.md]

  - id: hccl-superpod-id
    from: [ascend]
    patterns: [devices have same superDeviceId, superDeviceId ... in superPod ... is already exist]
    cause: Two A3 devices in one SuperPoD have the same id (SDID). The hosts are set up alike, or separate SuperPoDs share one logical id.
    fix: >-
      Compare npu-smi info -t spod-info -i N -c 0 on the hosts. Give hosts that are not in one physical SuperPoD different
      values of HCCL_LOGIC_SUPERPOD_ID, or ask the administrator to correct their ids.
    source: [hicann/hccl docs/zh/user_guide/fault_diagnosis/cluster_info_verify_fail.md]

  - id: hccl-ranks-disagree
    from: [ascend]
    patterns:
      - the arguments for collective communication are inconsistent between ranks
      - Inconsistent_Collective_Communication_Arguments
      - cmd information ... check fail
    cause: The ranks called different collective operations, or the same one with different sizes.
    fix: >-
      Give every host the same image, weights, flags and HCCL variables, HCCL_BUFFSIZE among them. If they are the same, it
      is an engine bug: try without the newest parallel feature that you turned on.
    source: [hicann/hccl docs/zh/user_guide/fault_diagnosis/param_link_stage.md]

  - id: npu-link-down
    from: [ascend]
    patterns:
      - the network port is down
      - (EJ0002)
      - "EJ0002:"
      - ra hdc message process failed ret(-67)
    cause: An NPU's own network port is down.
    fix: &link-fix >-
      Run hccn_tool -i N -link -g for each NPU on both hosts. Have the cable, optical module and switch port of any that is
      down or flapping checked, or use other cards.
    source: [hicann/runtime src/dfx/error_manager/error_code.json, Ascend/mind-cluster component/ascend-faultdiag]

  - id: npu-link-down
    level: symptom
    from: [ascend]
    patterns:
      - (EI0013)
      - an error cqe occurred during operator execution
      - cqe error status[12]
      - hns_roce_lite_handle_error_cqe
      - (EI0012)
      - sdma memory copy task exception occurred
      - reason=[link error]
      - reason=link error
      - reason=device network link error
      - event_id=0x81078603
    cause: A transfer between two NPUs got no answer. The peer process had exited, or the link between them dropped or loses packets.
    fix:
      - Look for an earlier error on the peer that the message names.
      - *link-fix
    may_be_fabric: true
    source: [hicann/hccl docs/zh/user_guide/fault_diagnosis/task_exec_stage.md, Ascend/pytorch torch_npu/csrc/core/npu/NPUException.h]

  - id: hccl-p2p
    level: symptom
    from: [ascend]
    patterns:
      - Communication_Error_P2P
      - (EI0010)
      - connected p2p timeout
      - wait timeout for get p2p status
      - rtOpen ipc memory fail
      - rtSet ipc memory name ... return
    cause: Two NPUs in one host could not open each other's memory. One rank failed or came late, or the host or container does not allow it.
    fix: >-
      Look for an earlier error on the other ranks. Keep all ranks of a host in one container that has all their devices. For
      slow starts raise HCCL_CONNECT_TIMEOUT. In a virtual machine, test the cards with CANN's HCCL test tool.
    source: [Ascend/mind-cluster component/ascend-faultdiag, hicann/runtime src/dfx/error_manager/error_code.json]

  # These name the call and not the reason, so they give way to every line that says more.
  - id: hccl-init-failed
    level: symptom
    from: [ascend]
    patterns:
      - hccl function error ... CommInit ... error code is
      - hccl function error ... GetRootInfo ... error code is
      - HcclCommInitRootInfo fail, error
      - create the hccl communication group failed
    without: [EI00, EJ00, EL00, socket timeout, establish timeout, transport init error, p2p timeout, "error code is 7", "error code is 9"]
    cause: HCCL could not set up communication between the ranks, and this line does not say why.
    fix:
      - >-
        Read the first HCCL error under ~/ascend/log on each host. Check that every rank has an idle card of its own with some
        memory free, and that the driver fits this CANN. Across hosts, check HCCL_IF_IP, HCCL_SOCKET_IFNAME and the NPUs'
        addresses (/etc/hccn.conf).
      - {for: [mindie], text: Check the file in RANK_TABLE_FILE too.}
    may_be_fabric: true
    source:
      - https://github.com/vllm-project/vllm-ascend/issues/672
      - https://github.com/gpustack/gpustack/issues/2021
      - hicann/hccl docs/zh/user_guide/fault_diagnosis/cluster_info_nego.md
