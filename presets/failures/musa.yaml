# Moore Threads: the driver, the container toolkit, torch_musa, muDNN and MCCL.
format: 1
failures:
  - id: musa-container-toolkit
    from: [mtt]
    patterns:
      - "libsrv_um_MUSA.so: cannot open shared object file"
      - "libsrv_um_MUSA.so: file too short"
      - "libmusa.so ... : file too short"
      - "libmtml.so ... : file too short"
      - mthreads-gmi ... executable file not found
      - "mthreads-gmi: command not found"
      - mthreads-gmi did not output anything
      - unknown or invalid runtime name ... mthreads
      - unknown runtime specified mthreads
      - mthreads-container-runtime ... no such file or directory
      - mthreads-container-runtime ... not found
      - if the size of mthreads-gmi is 0
      - "'Platform Vendor' is not 'MooreThreads'"
    cause: >-
      The driver's files were not injected into the container. mt-container-toolkit is missing, or Docker is not using its
      runtime.
    fix: >-
      Start a new container with --runtime mthreads and MTHREADS_VISIBLE_DEVICES=all. If docker info does not list that
      runtime, install mt-container-toolkit and bind it with ./docker setup in /usr/bin/musa. That changes Docker for the
      whole host, so wait until no other container runs.
    source: [MooreThreads/tutorial_on_musa FAQ/environment_FAQ.md, https://github.com/MooreThreads/torch_musa/issues/79]

  - id: musa-iommu
    level: symptom
    from: [mtt]
    patterns:
      - musaGetDeviceCount ... error 801
      - musaGetDeviceCount ... operation not supported
      - "failed to initialize MUSA: operation not supported"
      - "'operation not supported'(801) ... musaInfo"
    cause: MUSA finds no usable device. This usually means that IOMMU is off on the host, even though mthreads-gmi works.
    fix:
      - >-
        See whether /sys/class/iommu is empty on the host. If so, have the administrator turn IOMMU on in the BIOS and in
        /etc/default/grub (intel_iommu=on or amd_iommu=on, and iommu.passthrough=0), run update-grub, and reboot when the
        host is idle.
      - &acs If IOMMU is on, ask the administrator to turn off ACS redirection on the PCIe switch (pci=disable_acs_redir).
    source: [MooreThreads/tutorial_on_musa FAQ/environment_FAQ.md]

  - id: musa-not-supported
    level: symptom
    from: [mtt]
    patterns: ["musa error: operation not supported"]
    cause: >-
      The MUSA driver refused a call. Usually IOMMU is off, or the cards cannot reach each other's memory, as when models
      of card are mixed.
    fix:
      - >-
        Try one card, then only cards of one model, with MUSA_VISIBLE_DEVICES. Check that /sys/class/iommu is not empty on
        the host, and that the MUSA SDK was released for this card.
      - *acs
    source: [MooreThreads/tutorial_on_musa FAQ/environment_FAQ.md, https://github.com/ggml-org/llama.cpp/issues/12077]

  - id: musa-driver-mismatch
    from: [mtt]
    patterns:
      - unsupported display driver / musa driver combination
      - the driver on your system is too old (found version
      - "libmusa.so ... undefined symbol"
      - "undefined symbol: PVRSRV"
    cause: >-
      The host's MUSA driver does not fit the MUSA SDK that this program or image was built with. Usually the driver is
      older.
    fix:
      - >-
        Compare the driver's version in mthreads-gmi with musa_version_query where the server runs. Use an image or build
        for that driver, or have the administrator install the driver that came with the SDK while the host is idle.
      - &runtime >-
        A container must be started with --runtime mthreads and MTHREADS_VISIBLE_DEVICES=all to get the host's driver and
        cards.
    source:
      - MooreThreads/torch_musa torch_musa/csrc/core/MUSAFunctions.cpp
      - https://github.com/ggml-org/llama.cpp/issues/11675
      - https://github.com/gpustack/gpustack/issues/2644
      - https://github.com/MooreThreads/torch_musa/issues/24

  - id: musa-no-device
    level: symptom
    from: [mtt]
    patterns:
      - no MUSA GPUs are available
      - "musa error: no ... capable device is detected"
      - MUSA driver initialization failed
      - found no driver on your system ... mthreads gpu
      - MUSA unknown error - this may be due to
      - unexpected error from musaGetDeviceCount
      - "failed to initialize MUSA:"
      - "muInit err: "
      - "mtgpu_device_initialize: ... failed"
    unless: [error 801, operation not supported]
    cause: >-
      MUSA cannot open any card. The driver is not loaded or does not fit the SDK, the cards are hidden from this process,
      or its user may not use them.
    fix:
      - >-
        Run mthreads-gmi and musaInfo as the same user, on the host and where the server runs, and check
        MUSA_VISIBLE_DEVICES. A user other than root must be in the render group. If the host fails too, read the mtgpu
        lines in dmesg, and have IOMMU and Resizable BAR checked in the BIOS.
      - *runtime
    source:
      - MooreThreads/torch_musa torch_musa/csrc/core/MUSAFunctions.cpp
      - MooreThreads/torch_musa docs/markdown/source/10_FAQ.md
      - https://github.com/MooreThreads/torch_musa/issues/50
      - gumblex/ollama discover/

  - id: musa-kernel-module
    level: symptom
    from: [mtt]
    patterns: ["could not insert 'mtgpu'", module mtgpu not found]
    cause: The mtgpu kernel module does not load. Usually it was not built for the running kernel, as after a kernel upgrade.
    fix: >-
      Compare dkms status with uname -r, and read the reason in dmesg. Have the administrator boot a kernel that the
      driver's release notes list, or install the driver again with this kernel's headers.
    source: [MooreThreads/tutorial_on_musa FAQ/environment_FAQ.md, https://github.com/MooreThreads/tutorial_on_musa/issues/64]

  - id: musa-module-params
    from: [mtt]
    patterns: ["init failed for transport: IBGDA"]
    cause: DeepEP's low_latency mode could not start. The mtgpu module lacks its parameters, or the RDMA devices are wrong.
    fix:
      - for: [sglang]
        text: >-
          Set DEEPEP_MODE=normal on decode to get the service back. Before returning to low_latency, compare
          --disaggregation-ib-device with ibdev2netdev.
      - DeepEP's normal mode needs neither, and ibdev2netdev lists the RDMA devices that are up.
      - &params >-
        In /sys/module/mtgpu/parameters, enable_mtlink and tp_pci_ob_enable must read 1 and tp_pci_vender_id 5555. If not,
        put /etc/modprobe.d/mtgpu.conf back, and reload the module or reboot when no job uses the cards.
    source: &faq [https://docs.mthreads.com/sglang-musa/sglang-musa-doc-online/faq]

  - id: musa-module-params
    level: symptom
    from: [mtt]
    patterns: [musa failed with an illegal memory access]
    without: &served [the server is fired up and ready to roll, application startup complete]
    cause: &params-cause >-
      A MUSA kernel touched memory that it may not. When a decode worker does so at start-up, the mtgpu module has usually
      lost its parameters: removing the driver wipes them.
    fix: &params-fix
      - *params
      - Otherwise find the kernel with MUSA_LAUNCH_BLOCKING=1.
    source: *faq

  - id: musa-module-params
    level: symptom
    from: [mtt]
    for: [sglang, decode]
    patterns: [musa ... an illegal memory access]
    without: *served
    cause: *params-cause
    fix: *params-fix
    source: *faq

  - id: musa-kernel-fault
    level: symptom
    from: [mtt]
    patterns:
      - musa ... an illegal memory access
      - "musa error: unspecified launch failure"
      - "musa error: device-side assert triggered"
      - "musa error: gpu memory page fault"
      - "musa error: gpu page fault"
      - "musa error: musa processor exception"
    cause: >-
      A kernel crashed on the card, as by touching memory that it may not. This is usually a bug in one operator for this
      model, input or card.
    fix:
      - &blocking >-
        Run again with MUSA_LAUNCH_BLOCKING=1, so that the error names the operator, and read the MTGPU lines in dmesg. A
        newer release for this card may mend it.
      - for: [sglang]
        unless_set: [disable-cuda-graph]
        text: --disable-cuda-graph shows whether graph mode is to blame.
      - for: [vllm]
        unless_set: [enforce-eager]
        text: --enforce-eager shows whether graph mode is to blame.
      - for: [llama.cpp]
        text: Try --flash-attn off. --device none runs the model on the CPU, which shows whether the card's backend is to blame.
    source: [https://github.com/ggml-org/llama.cpp/issues/20331, MooreThreads/torch_musa torch_musa/csrc/core/MUSAException.h]

  - id: musa-lockup
    level: symptom
    from: [mtt]
    patterns:
      - mtgpu ... guilty lockup
      - mtgpu ... innocent lockup
      - "musa error: the launch timed out"
      - "musa error: gpu run timeout"
      - "musa error: unknown error"
    cause: Usually a kernel hung or faulted, and the driver reset the card. That also fails the other processes on it.
    fix:
      - >-
        In dmesg, "Guilty Lockup" gives the pid that caused a reset, and "Innocent Lockup" those that suffered it. Restart
        the server on a card that nothing else uses, with a driver and SDK from one release.
      - *blocking
    source: [https://github.com/MooreThreads/torch_musa/issues/75]

  - id: musa-hardware-fault
    from: [mtt]
    patterns:
      - "musa error: uncorrectable ... ecc error"
      - "musa error: ecc error counter overflow"
      - "musa error: page retire failed"
      - "musa error: gpu hardware failure"
      - "musa error: gpu initialization failure"
      - "musa error: gpu shutdown"
      - "musa error: gpu bios trap"
      - "musa error: axi error"
      - "musa error: axi bus error"
      - "musa error: fw communication failure"
      - "musa error: mtlink down"
      - "musa error: mtlink unrecoverable error"
    cause: The driver reports a fault in a card, its memory, its firmware or an MTLink between cards.
    fix: >-
      Find the card with mthreads-gmi and the MTGPU lines in dmesg, and leave it out of MUSA_VISIBLE_DEVICES. Have the
      administrator reboot the host when it is idle, and send those lines to the vendor if the fault returns.
    source: [MUSA runtime messages listed in LightX2V's tests of fatal device errors]

  - id: musa-wrong-arch
    from: [mtt]
    patterns:
      - "musa error: invalid device function"
      - musa runtime failed ... invalid device function
    cause: >-
      This build has no kernels for this generation of card. The S80 and S3000 are architecture 21, the S4000 is 22 and
      the S5000 is 31.
    fix:
      - >-
        Use the image, MUSA SDK and wheels released for this card. musa_version_query lists the architectures of each
        library as "build archs".
      - for: [llama.cpp]
        text: Build with this card's number in -DMUSA_ARCHITECTURES; newer versions leave 21 out by default.
      - for: [sglang, vllm]
        text: For kernels that you build, put this card's number in TORCH_MUSA_ARCH_LIST.
    source: [https://github.com/MooreThreads/torch_musa/issues/149, ggml-org/llama.cpp docs/build.md]

  - id: musa-mudnn-failed
    level: symptom
    from: [mtt]
    patterns:
      - "MUDNN failed in:"
      - mudnn ... error# not_supported
      - "Error: ... mudnn only support"
      - for BFloat16 in MUBLAS is not supported
    cause: >-
      muDNN or muBLAS could not run an operator. Usually it lacks this data type or shape on this card; the S80 and S3000
      have no BF16.
    fix:
      - >-
        The "Reason" that muDNN prints above the traceback says which. Use a newer image for this card, or FP16 on a card
        without BF16.
      - for: [sglang, vllm]
        unless_set: [dtype=float16, dtype=half]
        text: --dtype float16 selects FP16.
    source: [https://github.com/MooreThreads/torch_musa/issues/122, https://github.com/MooreThreads/torch_musa/issues/86]

  - id: musa-torch-mismatch
    from: [mtt]
    patterns:
      - "/torch_musa/ ... undefined symbol"
      - "libmusa_kernels.so ... undefined symbol"
      - "libmusa_python.so ... undefined symbol"
      - torch version must not be less than ... when using torch_musa
      - "Error: torch not compiled with MUSA enabled"
    unless: [libmusa.so]
    cause: >-
      torch_musa was built for another torch or MUSA SDK. It needs the vendor's own build of torch, which installing
      another package often replaces.
    fix: &torch-fix >-
      Go back to the vendor's image. Or, in a spare container, install torch and torch_musa from one Moore Threads release
      with --no-deps, on the MUSA SDK that the release names.
    source: [https://github.com/MooreThreads/torch_musa/issues/63, MooreThreads/vllm-musa docs/installation.md]

  # torch_musa says this whatever kept its native part from loading, so an earlier exception comes first.
  - id: musa-torch-mismatch
    level: symptom
    from: [mtt]
    patterns:
      - "ImportError: Please try running Python from a different directory"
      - "failed to load the backend extension: torch_musa"
      - "No module named 'torch_musa._MUSAC'"
      - "AttributeError: module 'torch' has no attribute 'musa'"
    cause: >-
      torch_musa did not load. Unless Python was started in its source folder, it usually does not fit this torch or MUSA
      SDK; an earlier exception may say more.
    fix: *torch-fix
    source: [MooreThreads/torch_musa torch_musa/__init__.py, https://github.com/MooreThreads/torch_musa/issues/9]

  - id: library-path
    from: [mtt]
    patterns:
      - "libmudnn ... : cannot open shared object file"
      - "libmusa.so ... : cannot open shared object file"
      - "libmusart.so ... : cannot open shared object file"
      - "libmublas ... : cannot open shared object file"
      - "libmufft.so ... : cannot open shared object file"
      - "libmupti.so ... : cannot open shared object file"
      - "libmccl.so ... : cannot open shared object file"
    unless: [warning]
    cause: A MUSA library is not on the loader path or not installed, or the installed MUSA SDK has another version of it.
    fix: >-
      Look for it in /usr/local/musa/lib, and add that folder to LD_LIBRARY_PATH. If the number after .so differs there,
      use a build made for this SDK. muDNN and MCCL are installed apart from the toolkit, and libmusa.so comes with the
      driver.
    source:
      - MooreThreads/tutorial_on_musa FAQ/torch_musa_FAQ.md
      - https://github.com/MooreThreads/torch_musa/issues/56
      - https://github.com/MooreThreads/torch_musa/issues/137

  - id: operator-missing
    from: [mtt]
    patterns: ["could not run ... with arguments from the 'musa"]
    cause: This torch_musa has no kernel for an operator that the model calls.
    fix: Use the vendor's image for this model, or a newer one, in which torch_musa and the MUSA SDK belong together.
    source: [MooreThreads/tutorial_on_musa FAQ/torch_musa_FAQ.md]

  - id: mccl-missing
    from: [mtt]
    patterns: [torch_musa built without MCCL support]
    cause: This torch_musa has no MCCL, which work across cards needs. There is no MCCL for the S80 or S3000.
    fix: Use one card, or an image with MCCL on an S4000 or later.
    source: [MooreThreads/torch_musa README.md]

  - id: mccl-failed
    level: consequence
    from: [mtt]
    patterns: ["MCCL error in:", "MCCL error: unhandled", MCCL communicator was aborted on rank]
    cause: >-
      An MCCL operation failed. Another rank failed first, or the ranks cannot reach each other's cards, shared memory or
      network.
    fix:
      - >-
        Find the earliest error among all ranks, and run again with MCCL_DEBUG=INFO. Check the size of /dev/shm and,
        across hosts, MCCL_SOCKET_IFNAME. If one card works and several do not, check that /sys/class/iommu is not empty.
      - *acs
    may_be_fabric: true
    source: [MooreThreads/torch_musa torch_musa/csrc/distributed/MCCLUtils.h, MooreThreads/tutorial_on_musa FAQ/environment_FAQ.md]

  - id: musa-privileged
    from: [mtt]
    patterns: [profiler returned no gpu kernel time]
    cause: Kernel autotuning cannot profile inside a privileged container.
    fix: On a single host, start a new container without --privileged. MCCL across hosts still needs it.
    source: *faq

  - id: duplicate-hostname
    level: symptom
    from: [mtt]
    patterns: [open shared memory slab]
    cause: Two machines usually have the same hostname, so they are taken for one and try to share memory.
    fix: >-
      Compare hostname on the machines, and give each container its own with --hostname. Renaming a machine is for its
      administrator, since other services may know it by that name. With NVSHMEM_DEBUG=INFO a duplicate shows as equal
      host hashes.
    source: *faq
