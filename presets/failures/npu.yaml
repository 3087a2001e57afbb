# The devices and their driver: finding them, opening them, and what goes wrong on them.
format: 1
failures:
  - id: visible-devices
    from: [ascend]
    patterns:
      - set ASCEND_RT_VISIBLE_DEVICES ... error
      - for environment variable ASCEND_RT_VISIBLE_DEVICES is invalid
      - ASCEND_RT_VISIBLE_DEVICES should be in format
      - set visible device failed
      - error code is 107001
      - runtime result = 107001
      - ErrCode=107001
      - reason=[device id error]
      - reason=device id error
      - Invalid_Device_ID(EL0002)
    cause: &visible-cause The list of visible devices is out of order, names a device that is not there, or is shorter than the parallel size.
    fix: &visible-fix
      - Make one device visible for each rank on the host, or lower the parallel size. Inside a container the ids start at 0.
      - {for: [ascend], text: "Sort the list in ASCEND_RT_VISIBLE_DEVICES in ascending order. npu-smi shows the host's ids, even in a container."}
      - {for: [mtt], text: The list is in MUSA_VISIBLE_DEVICES.}
      - {for: [mindie], text: "npuDeviceIds in MindIE's config.json counts the visible devices from 0."}
    source:
      - https://github.com/gpustack/gpustack/issues/2527
      - https://github.com/gpustack/gpustack/issues/3352
      - https://github.com/gpustack/gpustack/issues/3225

  - id: visible-devices
    patterns:
      - error setting ... _VISIBLE_DEVICES
      - "error: invalid device id"
      - "error: invalid device ordinal"
      - local_rank ... is out of bounds
      - local rank ... is out of bounds
      - duplicate gpu detected
      - less than or equal to the number of visible devices
      - world size ... is larger than the number of available
    cause: *visible-cause
    fix: *visible-fix
    source: [https://github.com/vllm-project/vllm-ascend/issues/2879, vllm-project/vllm-ascend vllm_ascend/worker/worker.py]

  - id: device-held-by-container
    from: [ascend]
    patterns:
      - because the device is used
      - ret is -8020
      - different containers share the same device
      - halGetDeviceInfo ... ret:87
    cause: The device is mapped into another container, which blocks it even while that container is idle.
    fix: >-
      Use other devices, or stop that container if it is yours. An administrator can turn on device sharing. Do not force a
      way in with a privileged container: the other job may need the card's memory.
    source: [npu-smi output, https://github.com/vllm-project/vllm-ascend/issues/2542]

  - id: device-held-by-container
    level: symptom
    from: [ascend]
    patterns:
      - drvRet=87
      - drvErr=87
      - drvRetCode=87
      - GetDeviceCount ... 507899
      - get device count failed ... 507899
      - (EL0015)
      - conflict open udevid # The kernel driver.
    cause: The driver refuses to list the NPUs. Usually they are mapped into another container; a CANN that does not fit the driver does the same.
    fix: >-
      Compare npu-smi info on the host and in the container. Use other devices, or stop that container if it is yours.
    source:
      - https://github.com/vllm-project/vllm-ascend/issues/2542
      - hicann/runtime src/dfx/error_manager/error_code.json
      - hicann/driver src/sdk_driver/pbl/uda/uda_access.c

  - id: device-busy
    level: symptom
    from: [ascend]
    patterns:
      - EL0005 ... the resources are busy
      - (EL0005)
      - the number of started user processes on the device exceeds the limit
    cause: The NPU is busy. Usually another process or container has occupied it, or it is being reset.
    fix: Look at npu-smi info and choose idle cards, stop a leftover run of your own, or wait and try again.
    source: [hicann/runtime src/dfx/error_manager/error_code.json]

  - id: device-unavailable
    level: symptom
    from: [ascend]
    patterns:
      - dcmi module initialize failed
      - init soc version failed
      - error code is 507008
      - error code is 207004
      - failed to obtain the number of devices and the device list
      - npu is not available, please check device
      - error gathering device information ... /dev/davinci
      - error gathering device information ... /dev/devmm_svm
      - error gathering device information ... /dev/hisi_hdc
    unless: [warning]
    cause: &unavailable-cause The process cannot open an accelerator. The driver is down, or the device nodes or the engine's hardware plugin are missing.
    fix: &unavailable-fix
      - Check that the vendor's tool lists the cards on the host, and then in the container.
      - for: [ascend]
        text: >-
          That is npu-smi info. A container needs /dev/davinciN, /dev/davinci_manager, /dev/devmm_svm, /dev/hisi_hdc and the
          driver mounts, and a user other than root must be in the driver's group.
      - {for: [mtt], text: That is mthreads-gmi.}
      - {for: [sglang, vllm, mindie, ascend], text: Check that torch_npu imports.}
      - {for: [sglang, vllm, mtt], text: Check that torch_musa imports.}
    source: [Ascend/pytorch torch_npu/csrc/core/npu/NPUErrorCodes.h, Ascend/mind-cluster component/ascend-faultdiag]

  - id: device-unavailable
    level: symptom
    patterns:
      - failed to infer device type
      - no accelerator ... is available
    cause: *unavailable-cause
    fix: *unavailable-fix
    source: [vllm-project/vllm-ascend docs/source/faqs.md]

  - id: device-unavailable
    level: symptom
    from: [ascend]
    patterns:
      - error code is 507033
      - runtime result = 507033
      - TsdOpen failed
      - open TsdClient failed
      - starting a subprocess on the device timed out
      - failed to send the opp to the device
      - failed to verify the opp
      - failed to verify the signature of package ... on the device
      - failed to load the package ... on the device
      - start aicpu executor failed
    cause: >-
      The NPU was found, but CANN could not start its process on it. The card is held by another job or left in a bad state,
      or this CANN does not fit the driver and firmware.
    fix: >-
      Check the card's health and processes in npu-smi info, and try another card. A container also needs /dev/hisi_hdc,
      /dev/devmm_svm and /dev/davinci_manager. If every card fails, compare the driver with what this CANN needs; if one
      does, ask the administrator to reset it.
    source: [https://github.com/Ascend/samples/issues/21, hicann/runtime src/dfx/error_manager/error_code.json]

  - id: npu-memory-fault
    from: [ascend]
    patterns:
      - hbm multi-bit ecc error
      - "npu function error: uce error"
      - reason=[device mem error]
      - reason=device mem error
      - event_id=0x80e01801
      - event_id=0x80e18400
      - event_id=0x80e18402
    cause: The NPU's memory had an error that ECC cannot correct. This is a hardware fault.
    fix: &hardware-fix >-
      Read the card's health in npu-smi info and the driver's lines in dmesg -T. Restart on other cards. Ask the administrator
      to reset this one while it is idle, and to call the vendor if it happens again.
    source: [Ascend/pytorch torch_npu/csrc/core/npu/NPUException.h, Ascend/mind-cluster component/ascend-faultdiag]

  - id: npu-lost
    level: symptom
    from: [ascend]
    patterns:
      - error code is 507010
      - error code:507010
      - runtime result = 507010
      - reason=lost heartbeat
      - reason=[lost heartbeat]
      - Device_Absent/Abnormal
      - Device_Connection_Failure
      - Inner_Error_Device_Status_Abnormal
      - event_id=0x80fa4e00
      - the device urgent heartbeat is lost
      - device heart beat lost, stop all msg send
    cause: The NPU stopped answering its driver. It has hung, was reset, or dropped off the bus.
    fix: *hardware-fix
    source: [https://github.com/vllm-project/vllm-ascend/issues/8186, hicann/driver, Ascend/mind-cluster component/ascend-faultdiag]

  - id: npu-overheated
    level: symptom
    from: [ascend]
    patterns: [event_id=0x80e0020b, event_id=0x80e00209, event_id=0x80e20207]
    cause: The NPU or its memory raised a temperature alarm.
    fix: Read the temperature in npu-smi info, take the load off the card, and have the cooling checked.
    source: [Ascend/mind-cluster component/ascend-faultdiag]

  - id: device-fault
    level: symptom
    from: [ascend]
    patterns:
      - error code is 507011
      - error code is 507015
      - error code is 507018
      - error code is 507035
      - error code:507011
      - error code:507015
      - error code:507018
      - error code:507035
      - runtime result = 507011
      - runtime result = 507015
      - runtime result = 507018
      - runtime result = 507035
      - "failed: 507035"
      - "failed: 507015"
      - the ddr address of the mte instruction is out of range
      - device[ ... ] lost heartbeat
    cause: &fault-cause A kernel crashed on the NPU. This is usually an operator bug for this input, and sometimes faulty hardware.
    fix: &fault-fix
      - >-
        The first error under ~/ascend/log names the operator (fault kernel_name). Turn off the feature that uses it, or try
        a newer image. If it is always the same card, check its health in npu-smi info.
      - {not_for: [llama.cpp], text: With ASCEND_LAUNCH_BLOCKING=1 and graphs off the stack names the operator too.}
      - &vllm-eager {for: [vllm], unless_set: [enforce-eager], text: --enforce-eager turns graphs off.}
      - &sglang-eager {for: [sglang], unless_set: [disable-cuda-graph], text: --disable-cuda-graph turns graphs off.}
      - {for: [sglang, vllm, mindie], text: "In MoE dispatch, an MTE address out of range can mean too small a HCCL_BUFFSIZE."}
    source:
      - Ascend/pytorch torch_npu/csrc/core/npu/NPUErrorCodes.h
      - https://github.com/vllm-project/vllm-ascend/issues/8186
      - https://github.com/vllm-project/vllm-ascend/issues/2674
      - https://github.com/vllm-project/vllm-ascend/issues/2349

  # A kernel that timed out is reported in these words too.
  - id: device-fault
    level: symptom
    from: [ascend]
    patterns:
      - aicore kernel execute failed
      - aicpu kernel execute failed
      - there is an ... aivec error
      - there is an ... aicore error
      - there is an ... aivector error
    without: [aicore timeout, vector core timeout, execution times out, execution timed out]
    cause: *fault-cause
    fix: *fault-fix
    source: [https://github.com/vllm-project/vllm-ascend/issues/2918, https://github.com/vllm-project/vllm-ascend/issues/6018]

  - id: npu-kernel-timeout
    level: symptom
    from: [ascend]
    patterns:
      - error code is 507014
      - error code is 507017
      - error code is 507034
      - error code:507014
      - error code:507017
      - error code:507034
      - runtime result = 507014
      - runtime result = 507017
      - runtime result = 507034
      - the aicore execution times out
      - vector core execution timed out
      - "[aicore timeout]"
      - reason=aicore timeout
      - reason=vector core timeout
      - ai cpu operator execution time
    cause: >-
      A kernel on the NPU never finished. Usually it is a communication operator, such as MoE dispatch, that waits for a rank
      which has failed or cannot be reached, or that hangs on a driver too old for this CANN.
    fix:
      - >-
        Look for an earlier error on the other ranks, and for fault kernel_name under ~/ascend/log. Driver 24.1 is known to hang
        with CANN 8.3 and later: have it upgraded. Across hosts, check the NPU links with hccn_tool. Try without
        HCCL_OP_EXPANSION_MODE=AIV.
      - *vllm-eager
      - *sglang-eager
    may_be_fabric: true
    source:
      - https://github.com/vllm-project/vllm-ascend/issues/4972
      - https://github.com/vllm-project/vllm-ascend/issues/12430
      - hicann/hccl docs/zh/user_guide/fault_diagnosis/task_exec_stage.md

  # A symptom: in one rank's log it is all there is, and the rank at fault has the earlier time.
  - id: npu-peer-failed
    level: symptom
    from: [ascend]
    patterns:
      - suspect remote error
      - error code is 507048
      - error code:507048
      - error code is 507057
      - error code:507057
      - notify wait timeout occurred during task execution
      - "ExceptionType:[Heartbeat Lost Occurred]"
      - "ExceptionType:[Stuck Occurred]"
    cause: This NPU waited for another one, or read its memory, and that one had failed, hung or lost its link.
    fix: >-
      Find the rank with the earliest error, on every host; "Cluster Exception Location" under ~/ascend/log names its
      address and device. If no rank has one, check the NPU links with hccn_tool.
    source: [hicann/hccl docs/zh/user_guide/fault_diagnosis/task_exec_stage.md, Ascend/pytorch torch_npu/csrc/core/npu/NPUException.h]
