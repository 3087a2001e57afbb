# Short logs in the layouts of real ones. Each text under `alarms` must give its id first; `quiet` ones give nothing.
alarms:
  address-in-use:
    - "[endpoint] Failed to listen 192.0.2.4:1025, please check if business ip and port are legal."
    - "ERROR:    [Errno 98] error while attempting to bind on address ('192.0.2.4', 30500): address already in use"
    - "zmq.error.ZMQError: Address already in use (addr='tcp://192.0.2.4:5611')"
    - "E srv start: couldn't bind HTTP server socket, hostname: 192.0.2.4, port: 8123"
    - "ValueError: rpc_port at 30734 is not available in 30 seconds. rpc_port is used by a process already."
  bad-argument:
    - "launch_server.py: error: argument --model-path/--model: expected one argument"
    - "launch_server.py: error: argument --port: invalid int value: ''"
  cann-env-missing:
    - "llama-server: error while loading shared libraries: libascend_dump.so: cannot open shared object file"
    - "NPU function error: AclSetCompileopt(ACL_PRECISION_MODE, precision_mode), error code is 500001"
    - |
      ImportError: libhccl.so: cannot open shared object file: No such file or directory
      RuntimeError: Failed to load the backend extension: torch_npu.
    - "[rank2]: OSError: libatb.so: cannot open shared object file: No such file or directory"
    - "pdwizard: error: cannot read /usr/local/Ascend/nnal/atb/set_env.sh"
    - "ModuleNotFoundError: No module named 'acl'"
  collective-failed:
    - "[ERROR] 2026-03-04-10:00:02 (PID:412, Device:1, RankID:1) ERR02200 DIST call hccl api failed."
  command-not-found:
    - "server.sh: line 9: /x/python3: No such file or directory"
    - "server.sh: line 14: exec: python3: not found"
  context-too-long:
    - "Value error, User-specified max_model_len (90000) is greater than the derived max_model_len (max_position_embeddings=40960)"
    - "ValueError: Warning: User-specified context_length (90000) is greater than the derived context_length (40960)."
  deepep-a2:
    - "  File \"/srv/env/deep_ep/buffer.py\", line 9, in dispatch\nRuntimeError: call aclnnMoeDistributeDispatchV2 failed"
    - "[ERROR][MoeDistributeDispatchV2] Attr commAlg is invalid"
    - "EZ9999[PID: 412] NotifyDispatchA2 do tiling failed, ret is -1."
  device-busy:
    - "ValueError: Free memory on device (9.10/60.96 GiB) on startup is less than desired GPU memory utilization (0.9, 54.86 GiB)."
    - "RuntimeError: The memory capacity is unbalanced. Some GPUs may be occupied by other processes."
    - "[PID: 412] 2026-03-04-10:00:02.100.200 Resource_Busy(EL0005): The resources are busy."
  device-fault:
    - "RuntimeError: NPU function error: AclrtSynchronizeStreamWithTimeout(stream), error code is 507015"
  device-held-by-container:
    - "[ERROR] RUNTIME(412,python3): Call halGetDeviceInfo failed: drvRet=87, module type=0, info type=1."
    - "dcmi model initialized failed, because the device is used. ret is -8020"
  device-unavailable:
    - "RuntimeError: NPU function error: c10_npu::SetDevice(device_id_), error code is 507033"
    - "RuntimeError: Failed to infer device type"
  disk-full:
    - "OSError: [Errno 28] No space left on device: '/var/cache/kernels/a1'"
  duplicate-hostname:
    - "[node-b:412] mtshmem failed to open shared memory slab"
  fp8-on-ascend:
    - "Value error, fp8 quantization is currently not supported in npu."
    - "AclNN_Parameter_Error(EZ1001): Tensor self not implemented for DT_FLOAT8_E4M3FN, should be in dtype support list"
    - "RuntimeError: Float8_e4m3fn has not been supported"
  graph-capture-failed:
    - "Exception: Capture cuda graph failed: operation not permitted when stream is capturing"
  graph-streams:
    - "stream wait event failed, runtime result = 207005"
    - "[Error]: Failed to apply for memory.\nEE9999: Create capture stream failed, stream_id=1990"
    - "[PID: 412] Insufficient_Stream_Resources(EL0009): The stream resources are insufficient."
    - "EE9999[PID: 412] [SqCqManage]Alloc sq cq fail, stream_id=1990, retCode=0x7020023."
  hccl-buffsize:
    - "HCCL_BUFFSIZE is too SMALL, maxBs = 96, h = 7168, NEEDED_HCCL_BUFFSIZE = 900MB, HCCL_BUFFSIZE=200MB."
  hccl-ip-family:
    - "[ERROR] HCCL(412,python3): [RanktableCheck]rank[5] device ip family[10] is not same as others[2]."
  hccl-link-timeout:
    - "[PID: 412] Get_Socket_Timeout(EI0006)"
    - |
      RuntimeError: HCCL function error: HcclAllreduce, error code is 9
      EI0006: [PID: 412] Getting socket times out. Reason: The link is disconnected, or the TLS configurations are inconsistent.
    - "[ERROR] HCCL(412,): [Wait][LinkEstablish]wait socket establish timeout, role[0] rank[9] timeout[120 s]"
  hccl-port-in-use:
    - "RuntimeError: HCCL function error: HcclGetRootInfo(&hcclID), error code is 7"
    - "EJ0003: [PID: 412] Failed to bind the IP port. Reason: The IP address and port have been bound already."
    - |
      [ERROR] HCCL(411,python3): wait socket establish timeout, role[1] rank[3] timeout[120]
      [ERROR] HCCL(412,python3): socket type[1], listen on ip[192.0.2.7] and specific port[16666] fail.
  hccl-tls-mismatch:
    - '[RanktableCheck] Value Enable for config "tls" is invalid. Expected Value:"All ranks are consistent."'
  hccn-conf-missing:
    - "[Get][SingleDeviceIp]'device_ip' is not set correctly, must be set when multi Server"
  host-oom:
    - "run.sh: line 3: 4321 Killed                  python3 -m sglang.launch_server"
    - "rtsMallocHost execution failed, reason=driver error:out of memory"
    - "RuntimeError: Rank 3 scheduler died during initialization (exit code: -9)."
    - "RuntimeError: DefaultCPUAllocator: can't allocate memory: you tried to allocate 9000000000 bytes."
  hub-unreachable:
    - "OSError: We couldn't connect to 'https://hub.example' to load the files, and couldn't find them in the cached files."
  image-pull:
    - "Error response from daemon: toomanyrequests: You have reached your pull rate limit."
    - "docker: failed to register layer: archive/tar: invalid tar header"
    - "no matching manifest for linux/arm64/v8 in the manifest list entries"
  library-path:
    - "ImportError: libmudnn.so.3: cannot open shared object file: No such file or directory"
    - "ImportError: libascend_hal.so: cannot open shared object file: No such file or directory"
  mindie-permissions:
    - "ValueError: The file /models/m/config.json permission for others is not 0, or is group writable."
    - "Check path: config.json failed, by: Check Other group permission failed"
    - "owner id diff: current process user id is 0, file owner id is 1004"
  missing-module:
    - "ImportError: cannot import name 'LLM' from 'vllm' (unknown location)"
    - "ModuleNotFoundError: No module named 'decord'"
    - "/usr/bin/python3: No module named sglang.launch_server"
  mla-head-ratio:
    - "EZ9999: [PID: 412] numHeads / numKvHeads = 16, MLA only support {32, 64, 128}."
  musa-container-toolkit:
    - "fork/exec /usr/bin/musa/mthreads-container-runtime: no such file or directory: unknown."
    - "Error! mthreads-gmi did not output anything!"
    - "ImportError: /usr/lib/musa/libsrv_um_MUSA.so: file too short"
    - "docker: Error response from daemon: unknown or invalid runtime name: mthreads."
  musa-iommu:
    - "UserWarning: MUSA initialization: Unexpected error from musaGetDeviceCount(). Error 801: operation not supported"
  musa-module-params:
    - "[TP3] init failed for transport: IBGDA"
    - |
      RuntimeError: MUSA error: an illegal memory access was encountered
      Fatal Python error: Segmentation fault
  musa-privileged:
    - "RuntimeError: MUSA dense GEMV autotune profiler returned no GPU kernel time"
  no-chat-template:
    - "ValueError: Cannot use chat template functions because tokenizer.chat_template is not set"
  oom:
    - "rtMalloc execute failed, reason=[driver error:out of memory]"
    - "alloc_tensor_range: failed to allocate MUSA0 buffer of size 9000000000"
    - "[Error]: Failed to apply for memory."
    - |
      [2026-03-04 10:00:02 TP1] Scheduler hit an exception: Traceback (most recent call last):
        File "/srv/engine/layers.py", line 40, in forward
      torch.OutOfMemoryError: MUSA out of memory. Tried to allocate 1.50 GiB
      [2026-03-04 10:00:03] Received sigquit from a child process. It usually means the child failed.
    - "EL0004: [PID: 412] 2026-03-04-10:00:02.100.200 Failed to allocate memory."
    - "RuntimeError: Not enough memory. Please try to increase --mem-fraction-static."
    - "ValueError: No available memory for the cache blocks. Try increasing `gpu_memory_utilization`."
    - "RuntimeError: Prefill out of memory. Try to lower your batch size."
    - "llama_model_load: error loading model: unable to allocate CANN0 buffer"
  operator-missing:
    - "NotImplementedError: Could not run 'aten::tril.out' with arguments from the 'musa' backend."
    - "RuntimeError: aclnnSwiGlu or aclnnSwiGluGetWorkspaceSize not in libopapi.so, or libopapi.sonot found."
    - "AttributeError: '_OpNamespace' '_C_ascend' object has no attribute 'rotary_embedding'"
  pd-bootstrap:
    - "Prefill instance failed to register to bootstrap server after 5 retries"
    - "Could not fetch prefill parallel info from 192.0.2.4:9100 after 15 attempts"
    - "Prefill bootstrap failed for request rank=0 with exception: Request 77 timed out after 300.0s in KVPoll.Bootstrapping"
  pd-direct-request:
    - "Invalid request: Disaggregated request received without bootstrap room id. req.rid='ab12'"
  pd-mismatch:
    - "RuntimeError: PD Disaggregation does NOT support PD different TP sizes for non-MLA SWA hybrid models yet."
    - "RuntimeError: Page size mismatch: prefill server has page_size=64, but decode server has page_size=1."
  pd-request-failed:
    - "Decode transfer failed for request rank=2 with exception: Failed due to an unknown reason from another rank"
  pd-router-wait:
    - "Failed to select PD pair: Failed to select worker pair"
    - 'Timeout 900s waiting for workers ["http://192.0.2.4:30000"] to become healthy'
    - "Failed to select PD pair error=No available decode workers (all circuits open or unhealthy)"
  pd-store-url:
    - "[2026-03-04 10:00:02 TP0] Ascend Transfer Engine initialization failed."
  pd-warmup-failed:
    - "Disaggregation warmup failed (mode=decode), status code: 400"
    - |
      [2026-03-04 10:00:02] Prefill disaggregation mode warm Up Failed, status code: 400
      [2026-03-04 10:00:02] The server is fired up and ready to roll!
  peer-lost:
    - "RuntimeError: [gloo/transport/tcp/pair.cc:534] Connection closed by peer [192.0.2.5]:20411"
  proxy:
    - "AssertionError: <Response [502]>"
    - "AssertionError: res=<Response [503]>, res.text='<title>ERROR: The requested URL could not be retrieved</title>'"
    - "requests.exceptions.ProxyError: HTTPConnectionPool(host='192.0.2.99', port=3128): Max retries exceeded"
    - "ValueError: Unknown scheme for proxy URL URL('socks://192.0.2.99:1080/')"
  quantization-mismatch:
    - "ValueError: Unknown quantization method: w3a8. Must be one of ['awq', 'fp8']."
  rdma-device:
    - "ValueError: Invalid IB devices specified: ['mlx5_9']. Available devices: ['mlx5_0']"
  rdma-gid:
    - |
      KVTransferError: Failed to get kvcache from prefill instance, it might be dead
      E0304 10:00:02.1 412 rdma_context.cpp:500] No suitable GID found on mlx5_bond_1/1
  rdma-network:
    - "E0304 worker_pool.cpp:281] Worker: Process failed for slice (opcode: 1): transport retry counter exceeded"
    - "Prefill transfer failed for request rank=1: remote mooncake session 192.0.2.5:15001 is not alive"
  rdma-register:
    - "E0304 rdma_context.cpp:198] Failed to register memory 0x7f0000200000: Bad address [14]"
  rendezvous-timeout:
    - "torch.distributed.DistStoreError: Timed out after 601 seconds waiting for clients. 8/16 clients joined."
  segfault:
    - "Fatal Python error: Segmentation fault"
  shm-too-small:
    - "Fatal Python error: Bus error"
    - "Error while creating shared memory segment /dev/shm/nccl-a1b2c3 (size 9637888): No space left on device"
  stale-process:
    - "EJ0001: [PID: 412] Failed to initialize the HCCP process. Reason: Maybe the last training process is running."
  static-tls:
    - "ImportError: /srv/env/lib/libgomp.so.1: cannot allocate memory in static TLS block"
  too-many-open-files:
    - "OSError: [Errno 24] Too many open files"
  torch-npu-mismatch:
    - "OSError: /srv/env/ops.so: undefined symbol: _ZN7c10_npu10NpuRunMode9cur_mode_E"
    - "ImportError: /srv/env/torch_npu/lib/libtorch_npu.so: undefined symbol: _ZN3c104impl3cowE"
    - "RuntimeError: Failed to load the backend extension: torch_npu."
  tp-not-dividing:
    - "AssertionError: num_attention_heads must be divisible by world_size"
    - "AssertionError: n_physical_experts=128 must be divisible by ep_size=6."
    - "Value error, Total number of attention heads (28) must be divisible by tensor parallel size (8)."
    - "AssertionError: 5504 is not divisible by 6"
    - |
      Traceback (most recent call last):
        File "/srv/engine/models/qwen2.py", line 127, in __init__
          assert self.total_num_heads % tp_size == 0
      AssertionError
    - "ValueError: The output_size of gate's and up's weight = 192 is not divisible by weight quantization block_n = 128."
  transformers-too-old:
    - "ValueError: The checkpoint you are trying to load has model type `qwen3_vl` but Transformers does not recognize this architecture."
    - "ImportError: cannot import name 'Qwen3VLConfig' from 'transformers' (/srv/env/transformers/__init__.py)"
  triton-cache:
    - "FileNotFoundError: [Errno 2] No such file or directory: '/srv/.triton/cache/a1/kernel.json'"
    - "TypeError: AttrsDescriptor.__init__() got an unexpected keyword argument 'equal_to_1'"
  triton-conflict:
    - "AttributeError: module 'triton.language' has no attribute 'constexpr_function'"
    - "ModuleNotFoundError: No module named 'triton._C.libtriton.ascend'; 'triton._C.libtriton' is not a package"
    - |
      AttributeError: module 'triton' has no attribute 'language'
      RuntimeError: Failed to load the backend extension: torch_npu.
  trust-remote-code:
    - "ValueError: The repository /models/m contains custom code which must be executed to correctly load the model."
  unrecognized-argument:
    - "vllm: error: unrecognized arguments: --swap-space 4"
    - "launch_server.py: error: argument --tool-call-parser: invalid choice: 'auto' (choose from 'qwen')"
    - "error: invalid argument: --infill"
  unsupported-architecture:
    - "ValueError: Model architectures ['NewForCausalLM'] are not supported for now."
    - "llama_model_load: error loading model: unknown model architecture: 'new'"
  unsupported-chip:
    - "RuntimeError: Can not support soc_version: 101."
  version-mismatch:
    - "ImportError: cannot import name 'Sampler' from 'vllm.model_executor.layers'"
  visible-devices:
    - "Exception: Error setting ASCEND_RT_VISIBLE_DEVICES: local range: [4, 8)"
    - "AssertionError: DP adjusted local rank 9 is out of bounds."
    - "set ASCEND_RT_VISIBLE_DEVICES:[6] error, input data rang[0-4)"
    - "RuntimeError: MUSA error: invalid device ordinal"
    - "AssertionError: DP adjusted local rank 5 is out of bounds for 4 devices."
  watchdog-timeout:
    - "[2026-03-04 10:00:02 TP0] Scheduler watchdog timeout (self.watchdog_timeout=300, self.soft=False)"
  weights-corrupt:
    - "safetensors_rust.SafetensorError: Error while deserializing header: header too large"
  weights-missing:
    - "HFValidationError: Repo id must be in the form 'repo_name' or 'namespace/repo_name': '/models/a/b'."
    - "FileNotFoundError: No such file or directory: /models/m/model-00003-of-00009.safetensors"
  worker-died:
    - "RuntimeError: Engine core initialization failed. See root cause above."
  worker-unreachable:
    - "aiohttp.client_exceptions.ClientConnectorError: Cannot connect to host 192.0.2.4:30000 ssl:default"
  wrong-nic:
    - "MCCL WARN Net : Connect to 192.0.2.9<41000> failed : No route to host"
    - "[gloo/transport/tcp/pair.cc:761] connect [192.0.2.9]:41000: Connection refused"
    - "WARN socketPollConnect: Connect to 192.0.2.9<41000> returned 113(No route to host)"
    - "RuntimeError: ifa != nullptr. Unable to find address for: bond7"
    - "RuntimeError: Gloo connectFullMesh failed with [gloo/transport/tcp/pair.cc:144] no error"
    - "set ifname to [eth9] by HCCL_SOCKET_IFNAME, but not found in the environment"
    - "zmq.error.ZMQError: Cannot assign requested address (addr='tcp://192.0.2.8:13400')"
  wrong-soc-build:
    - "EZ9999: [PID: 412] Parse dynamic kernel config fail."
    - "the socversion Ascend910B1 of bin package does not match the current device socverison Ascend910_9382."

quiet:
  - "[llm] [WARN] [param_checker.cpp:98] Check Other group permission failed: current permission is 4, but required no greater than 0."
  - "WARNING max_num_batched_tokens should be divisible by tp_size * pcp_size (8). It has been adjusted to 4096."
  - "INFO - Worker http://192.0.2.4:31000 health check is pending with error: error sending request"
  - "UserWarning: Warning: The /usr/local/Ascend/cann owner does not match the current owner."
  - "WARNING [_custom_ops.py:21] Failed to import from vllm._C with ModuleNotFoundError(\"No module named 'vllm._C'\")"
  - "WARNING [camem.py:64] Failed to import vllm_ascend_C:libvllm_ascend_kernels.so: cannot open shared object file"
  - "ERROR [config.py:29] Failed to import Triton kernels. Error: No module named 'triton.language.target_info'"
  - "Ignore import error when loading sglang.srt.models.new: cannot import name 'NewConfig' from 'transformers'"
  - "WARNING Found ulimit of 4096. This can cause fd limit errors like `OSError: [Errno 24] Too many open files`."
  - "Port 30011 is already in use, trying port 30012"
  - "KV cache pool is full. Retract requests. #retracted_reqs: 2"
  - "Receive: obj=GenerateReqInput(text='Why do I get NPU out of memory?')"
  - "Received request chatcmpl-12: prompt: 'OSError: address already in use', params: SamplingParams(n=1)"
  - "INFO Free memory on device (60.10/60.96 GiB) on startup. Desired GPU memory utilization is (0.9, 54.86 GiB)."
  - "INFO Available KV cache memory: 21.40 GiB"
  - "Warning: User-specified context_length (90000) is greater than the derived context_length (40960)."
  - "W0304 10:00:02.1 412 topology.cpp:55] No RDMA devices found, check your device installation"
  - "INFO router.rs:202: Waiting for 3 workers to become healthy (timeout: 600s)"
  - "Losing connection with prefill instance (bootstrap_addr: 192.0.2.4:8998), 0 requests affected"
  - |
    [2026-03-04 10:00:02] SIGTERM received. signum=None frame=None. Draining requests and shutting down...
    RuntimeError: [gloo/transport/tcp/pair.cc:534] Connection closed by peer [192.0.2.5]:20411
    KVTransferError: Failed to get kvcache from prefill instance, it might be dead
    [2026-03-04 10:00:04] SIGQUIT received. signum=None, frame=None. It usually means one child failed.
