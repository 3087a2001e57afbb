# MindIE: its server, its config.json and its model library. The config checks print to stdout, with no level.
format: 1
harmless:
  - the env variable MIES_CONTAINER_IP isn't exist
  - the configName ... is not found, ... default value

shutdown:
  - received exit signal[15]

failures:
  - id: mindie-permissions
    from: [mindie, ascend]
    patterns:
      - check_path ... failed
      - "check path: ... failed"
      - "owner id diff: current process user id"
      - should not be writable by others
      - path permission exceeds maximum allowed
      - path owner uid mismatch
      - because he is not root or the path owner
    unless: [is ignored, "[warn] [param_checker"]
    cause: &permissions-cause MindIE refuses a file whose permissions are too open or that another user owns, usually the model's config.json.
    fix: &permissions-fix >-
      If the file is yours alone, run chmod 640 on it (750 on its folder) and start MindIE as its owner. Shared weights
      would be closed to their other users, so do that to a copy.
    source: [Ascend/MindIE-LLM docs/zh/faq/faq.md, https://github.com/gpustack/gpustack/issues/2552]

  # Newer versions only warn about this and go on.
  - id: mindie-permissions
    level: symptom
    from: [mindie, ascend]
    patterns:
      - check other group permission failed
      - permission ... required no greater than
    unless: [is ignored, "[warn] [param_checker"]
    cause: *permissions-cause
    fix: *permissions-fix
    source: [https://github.com/gpustack/gpustack/issues/3153]

  # torch_npu's own checks, which any engine can meet.
  - id: mindie-permissions
    for: [mindie]
    patterns: [permission for others is not 0, the path permission check failed]
    cause: *permissions-cause
    fix: *permissions-fix
    source: [Ascend/pytorch torch_npu]

  - id: mindie-symlink
    for: [mindie]
    patterns:
      - the path should not be a symbolic link
      - the file ... is a link.
    unless: ["[warn]"]
    cause: MindIE refuses a file that is a symbolic link, as all those in a Hugging Face cache are.
    fix: Point modelWeightPath at a folder of real files. cp -rL makes one.
    source: [Ascend/MindIE-LLM examples/atb_models/atb_llm/utils/file_utils.py]

  - id: mindie-env-missing
    from: [mindie, ascend]
    patterns:
      - no module named 'atb_llm'
      - no module named 'mindie_llm'
      - "libatb_speed ... cannot open shared object file"
      - "libmindie ... cannot open shared object file"
      - "mindieservice_daemon: error while loading shared libraries: libboost"
      - failed to get MINDIE_LLM_HOME_PATH
    cause: The environment of MindIE or of its model library was not loaded, or another Python than its own is first on the PATH.
    fix: >-
      Source the set_env.sh of ascend-toolkit, nnal/atb, atb-models and mindie under /usr/local/Ascend (for the wheel,
      mindie_llm/set_env.sh), and use the Python that MindIE was installed for.
    source: [Ascend/MindIE-LLM docs/zh/faq/faq.md, Ascend/MindIE-LLM docs/zh/user_guide/install/faq_and_appendixes]

  - id: mindie-config-invalid
    for: [mindie]
    patterns:
      - json file is invalid. please check json format
      - missing compulsory field
      - the type of param ... should be ... , but
      - "] is out of bound ["
      - "] is less than ["
      - the value of modelParam.
      - the value of ScheduleParam.
      - the value of 'npuMemSize' in ModelDeployConfig
      - must meet the following rules
      - "json error in ConfigManager:"
      - json type error
      - the templateType must be
      - templateType must be mix when
      - the inferMode should be
      - backend type only supports
      - "'plugin_type' field not found in plugin_params"
      - endpoint port cannot be equal to multiNodesInferPort
      - format is invalid (neither ipv4 nor ipv6)
    unless: [default value]
    cause: MindIE's config.json is not valid JSON, lacks a key, or has a value of the wrong type or out of range.
    fix: Correct the key that the message names. Start from the config.json that came with this version, since the keys change between versions.
    source: [Ascend/MindIE-LLM src/config_manager]

  - id: mindie-config-invalid
    from: [mindie, ascend]
    patterns:
      - maxPrefillTokens should not be less than maxInputTokenLen
      - cannot be set greater than maxBatchSize
      - cpuMemSize can not be 0 when maxPreemptCount
    cause: Two limits in MindIE's config.json contradict each other.
    fix: >-
      Keep maxPrefillTokens at or above maxInputTokenLen, and maxPrefillBatchSize, maxPreemptCount and maxN at or below
      maxBatchSize. A maxPreemptCount above 0 needs a cpuMemSize above 0.
    source: [Ascend/MindIE-LLM src/config_manager]

  - id: mindie-config-invalid
    for: [mindie]
    patterns: ["input ... [0.0.0.0] is invalid"]
    cause: MindIE refuses to listen on 0.0.0.0 unless it is told to.
    fix: Give one of this host's own addresses in config.json, or set allowAllZeroIpListening to true.
    source: [Ascend/MindIE-LLM src/utils/common_util.cpp]

  - id: mindie-world-size
    from: [mindie, ascend]
    patterns:
      - the size of npuDeviceIds ... does not equal to
      - npuDeviceID does not allow repetitive element
      - npu_ids in json is invalid
      - each npuDeviceIds set should be array
      - invalid world size in model config
      - world size must equal to ... _size
      - world size should be multiple of the number of nodes
      - tp_size should be no greater than local world size
      - sp_size must equal to attention's tp_size
      - tp * cp is out of range
    cause: The cards and the parallel sizes in MindIE's config.json do not add up.
    fix: >-
      npuDeviceIds holds one list of distinct cards for each instance, and worldSize is that list's length. Both dp * cp * tp
      and moe_ep * moe_tp must equal the number of cards on all nodes.
    source: [Ascend/MindIE-LLM src/config_manager/backend_config.cpp, Ascend/MindIE-LLM examples/atb_models/atb_llm/utils/mapping.py]

  - id: mindie-dp-per-node
    from: [mindie, ascend]
    patterns: [invalid dp number per node]
    cause: This MindIE version fails across nodes when the data-parallel size (dp) is below the number of nodes.
    fix: Set dp in ModelConfig to a multiple of the number of nodes and lower tp to match, or use another MindIE version.
    source: [https://github.com/gpustack/gpustack/issues/3551, Ascend/MindIE-LLM src/executor/executor.cpp]

  - id: mindie-tls
    from: [mindie, ascend]
    patterns:
      - TlsCert path is invalid
      - TlsPk path is invalid
      - TlsCaFile path is invalid
      - TlsCaFiles path is invalid
      - TlsCaPath path is
      - TlsCaFile file not exit
      - TlsCrlFiles file not exit
      - backend inter tls config is invalid
      - failed to init tls cfg
      - http ssl initialize failed
    cause: TLS is on, as it is by default, and MindIE cannot find or use its certificates.
    fix: >-
      Put the certificates and keys where config.json says. On a trusted network you can instead set httpsEnabled,
      interNodeTLSEnabled and interCommTLSEnabled to false.
    source: [Ascend/MindIE-LLM docs/zh/faq/faq.md, Ascend/MindIE-LLM src/config_manager/server_config.cpp]

  - id: mindie-rank-table
    from: [mindie, ascend]
    patterns:
      - ranktable file is not exist
      - env val RANK_TABLE_FILE is not exist
      - open ranktable ... file failed
      - ranktable file is invalid
      - ranktable file path is invalid
      - is invalid in ranktable file
      - invalid ... in ranktable file
      - not equal to server_list length in ranktable
      - which not equal in ranktable file
      - is empty in ranktable file
      - rank id is not in the rankTableFile
      - failed to find local ip ... in slave ips
    cause: MindIE's rank table is missing, malformed, or does not describe this node.
    fix: >-
      Give every node the same file in RANK_TABLE_FILE, with mode 640, its numbers as strings and as many devices on each
      server. MIES_CONTAINER_IP must be this node's container_ip there. For one node, unset RANK_TABLE_FILE and turn
      multiNodesInferEnabled off.
    source: [Ascend/MindIE-LLM src/config_manager/ranktable_config.cpp]

  - id: mindie-rank-table
    from: [mindie, ascend]
    patterns: [device_ip is invalid in ranktable file, "ValueError: device_ip is invalid"]
    cause: A device_ip in the rank table is empty or no address. Usually the NPUs have no addresses, or whatever wrote the table could not read them.
    fix: >-
      Check that hccn_tool -i N -ip -g shows an address for each NPU, and put those in the table. A container that writes the
      table needs /etc/hccn.conf and hccn_tool mounted.
    source: [https://github.com/gpustack/gpustack/issues/2551, https://github.com/gpustack/gpustack/issues/2821]

  - id: mindie-master-unreachable
    level: symptom
    from: [mindie, ascend]
    patterns:
      - failed to establish connection to master after maximum retries
      - failed to initialize grpc communicator for multi-nodes
    cause: MindIE's nodes could not connect. The first node is down or was started too late, or its address or port is wrong or blocked.
    fix: >-
      Start all nodes together and read the first one's log. They need the same rank table, multiNodesInferPort and
      interNodeTLSEnabled, a MIES_CONTAINER_IP of their own, and no http_proxy.
    source: [Ascend/MindIE-LLM src/executor/grpc_communicator.cpp]

  - id: mindie-model-type
    from: [mindie, ascend]
    patterns:
      - "unsupported model type: ... atb_llm.models"
      - 请确认atb_llm.models路径下是否存在
    cause: MindIE's model library has no code for the model_type in this model's config.json.
    fix: Use a model that this MindIE supports (the folders under atb_llm/models), a newer MindIE, or another engine.
    source: [https://github.com/gpustack/gpustack/issues/2016, https://github.com/gpustack/gpustack/issues/5317]

  - id: mindie-quantization
    from: [mindie, ascend]
    patterns:
      - loaded from config.json -> quantiz
      - the passed weight is not ... compatible, loader needs to be updated
      - quantization ... is not implemented yet. this fi
      - cannot load `gptq` weight
      - nz weight does not support loaded
    cause: MindIE does not support how these weights are quantized, or "quantize" in the model's config.json does not describe them.
    fix: >-
      Use unquantized weights, or ones made with ModelSlim for MindIE, with "quantize" set to their type (such as w8a8).
      Weights quantized for another engine often do not load.
    source: [https://github.com/gpustack/gpustack/issues/3295, Ascend/MindIE-LLM examples/atb_models/atb_llm/utils/layers/linear]

  - id: mindie-model-config
    from: [mindie, ascend]
    patterns:
      - loaded from config.json -> torch_dtype
      - loaded from config.json -> rope_scaling
      - model config.json file is invalid
    cause: A field of the model's own config.json is missing, or has a value that MindIE does not take.
    fix: >-
      Correct the field that the message names, in a copy if the weights are shared. torch_dtype must be float16 or bfloat16;
      newer checkpoints call it dtype.
    source: [Ascend/MindIE-LLM examples/atb_models/atb_llm/models/base/config.py]

  - id: mindie-weights
    for: [mindie]
    patterns:
      - no local weights found in ... with extension
      - the input model id is not exists or not a directory
      - failed to open model config.json file
      - "error: weight ... does not exist"
    cause: MindIE did not find the weights, or a tensor that it expects in them. The folder is wrong or incomplete, or holds another format.
    fix: >-
      Point modelWeightPath at a complete folder of safetensors files, on every node. If one tensor is missing, check that
      "quantize" in the model's config.json fits the weights, and that this MindIE lists the model.
    source: [Ascend/MindIE-LLM examples/atb_models/atb_llm/utils/hub.py, Ascend/MindIE-LLM examples/atb_models/atb_llm/utils/weights.py]

  - id: mindie-tokenizer
    level: symptom
    from: [mindie, ascend]
    patterns:
      - failed to get vocab size from tokenizer wrapper
      - safe_get_ ... failed. please check the input parameters model_path
      - get config from pretrained failed
    unless: [no module named, importerror]
    cause: >-
      MindIE could not load the model's tokenizer or config. Usually transformers is not the version that the model needs, a file
      is missing or closed to this user, or the model's own code is not trusted.
    fix: >-
      Read the exception in this line and under ~/mindie/log. Check the folder's files and permissions. In a spare container,
      install the model's file from atb-models/requirements. Set trustRemoteCode if you trust the checkpoint.
    source: [Ascend/MindIE-LLM docs/zh/faq/faq.md]

  - id: mindie-feature-conflict
    from: [mindie, ascend]
    patterns:
      - prefix cache is not supported on d nodes
      - splitfuse is not supported when lora is enabled
      - memory decoding is not supported when
      - "does not support plugin_type: splitfuse"
      - only supports ... please refer to the mindie official document
      - layerwiseDisaggregated not incompatible with
      - ccl.enable_mc2 and stream_options.micro_batch can't be both true
      - the attention module cannot support ... simultaneously
    cause: MindIE's config.json turns on a feature that this model, or another feature that is on, rules out.
    fix: Turn off one of those that the message names, under plugin_params or models in ModelConfig.
    source: [Ascend/MindIE-LLM mindie_llm/text_generator/generator.py, Ascend/MindIE-LLM examples/atb_models/atb_llm/models/base/router.py]

  - id: mindie-kv-cache-small
    from: [mindie, ascend]
    patterns: [warmup failed. this could be caused by setting both]
    cause: The KV cache that fits beside the weights cannot hold MindIE's longest warm-up request.
    fix: >-
      Lower maxPrefillTokens, maxInputTokenLen and maxSeqLen, or use more cards. With npuMemSize at -1, raise
      NPU_MEMORY_FRACTION; otherwise raise npuMemSize.
    source: [Ascend/MindIE-LLM mindie_llm/text_generator/generator.py]

  - id: shm-too-small
    from: [mindie, ascend]
    patterns:
      - shared memory available is not enough on the filesystem
      - available shared memory size is not enough
    cause: /dev/shm has less room than MindIE's tokenizers and workers need. A killed run leaves its files there.
    fix: Check df -h /dev/shm. Start a new container with a --shm-size of 1g or more, and at least what the message asks for.
    source: [Ascend/MindIE-LLM src/utils, Ascend/MindIE-LLM src/server/tokenizer]

  - id: mindie-input-too-long
    level: symptom
    from: [mindie, ascend]
    patterns: [maximum input ids length cannot be greater than]
    cause: A request's prompt is longer than MindIE is set up to take. Only that request fails.
    fix: Shorten the prompt, or raise maxInputTokenLen, maxSeqLen and maxPrefillTokens together.
    source: [Ascend/MindIE-LLM src]

  - id: mindie-pd-link
    level: symptom
    from: [mindie, ascend]
    patterns:
      - MIE05E01001A
      - MIE05E01001B
      - link failed, error code is ... rank_table is
      - pull kv from ... failed, ... code is
      - pull_kv error ... is not linked
    cause: Decode could not link to prefill's NPUs, or could not pull the KV cache from them. The peer is down, or the NPU network is cut or loses packets.
    fix: >-
      Check that prefill is running. With hccn_tool, ping between the NPUs, compare their TLS switch, and look for
      retransmissions (-stat -g). On a slow link, raise kv_trans_timeout in ModelDeployConfig.
    may_be_fabric: true
    source: [Ascend/MindIE-LLM docs/zh/faq/faq.md, Ascend/MindIE-LLM mindie_llm/text_generator/utils/separate_deployment_engine.py]

  - id: mindie-request-timeout
    level: consequence
    from: [mindie, ascend]
    patterns: [engine callback timeout]
    cause: A request got no answer from MindIE's workers in time. They are overloaded, or one has failed or hung.
    fix: Look for an earlier error under ~/mindie/log. If it is only slow, send fewer requests at once, or raise tokenTimeout and e2eTimeout.
    source: [Ascend/MindIE-LLM src/server/endpoint]

  - id: mindie-start-failed
    level: consequence
    from: [mindie, ascend]
    patterns:
      - failed to init endpoint! please check
      - failed to init engine! please check
      - failed to init infer model instance
      - "[start mindie server] [fail]"
      - "[ConfigManager] checking config failed"
      - LLMPythonModel initializes fail
      - ExecutorInstanceInit failed for rank
      - "init result error: required fields missing"
    cause: MindIE gave up starting after an earlier error, which is often only in its log files.
    fix: Read the first error above this line or under ~/mindie/log/debug. MINDIE_LOG_TO_STDOUT=1 prints them all.
    source: [https://github.com/gpustack/gpustack/issues/2221, Ascend/MindIE-LLM src/server/endpoint/endpoint.cpp]
