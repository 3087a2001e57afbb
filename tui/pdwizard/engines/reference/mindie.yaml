BackendConfig.ModelDeployConfig.ModelConfig: List of the models to serve; the shipped file has one entry
BackendConfig.ModelDeployConfig.ModelConfig.async_scheduler_wait_time: In the shipped file, but MindIE's manual does not say what it does
BackendConfig.ModelDeployConfig.ModelConfig.backendType: What runs the model, atb or torch
BackendConfig.ModelDeployConfig.ModelConfig.cpuMemSize: GB of host memory for KV; may be 0 only if maxPreemptCount is
BackendConfig.ModelDeployConfig.ModelConfig.kv_link_timeout: With PD, seconds to keep trying to set up the link that carries KV
BackendConfig.ModelDeployConfig.ModelConfig.kv_trans_timeout: With PD, seconds that decode may take to pull KV from prefill
BackendConfig.ModelDeployConfig.ModelConfig.modelInstanceType: Standard, or StandardMock to run the server without loading a model
BackendConfig.ModelDeployConfig.ModelConfig.modelName: Name that clients use; letters and digits, with - . _ only inside
BackendConfig.ModelDeployConfig.ModelConfig.modelWeightPath: Folder of the weights; it must belong to the user who runs the server
BackendConfig.ModelDeployConfig.ModelConfig.models.layerwiseDisaggregatedMasterDeviceNum: When layers are split between edge and cloud, the cards at the edge
BackendConfig.ModelDeployConfig.ModelConfig.models.layerwiseDisaggregatedSlaveDeviceNum: When layers are split between edge and cloud, the cards in the cloud
BackendConfig.ModelDeployConfig.ModelConfig.npuMemSize: GB of each card for KV; -1 works it out from the free memory
BackendConfig.ModelDeployConfig.ModelConfig.trustRemoteCode: Run the Python code that comes with the model
BackendConfig.ModelDeployConfig.ModelConfig.worldSize: Cards that the model runs on, as many as in npuDeviceIds; a rank table overrides it
BackendConfig.ModelDeployConfig.maxInputTokenLen: Longest prompt in tokens; silently capped at maxSeqLen - 1
BackendConfig.ModelDeployConfig.maxSeqLen: Longest prompt plus answer, in tokens
BackendConfig.ModelDeployConfig.truncation: Cut an over-long prompt, on the right (-1 or true) or left (1), or never (0)
BackendConfig.ScheduleConfig.cacheBlockSize: Tokens in one block of the KV cache; a multiple of 16, up to 128
BackendConfig.ScheduleConfig.decodePolicyType: Order of decode; only 0, first come first served, is allowed
BackendConfig.ScheduleConfig.decodeTimeMsPerReq: Decode's ms for a request, 0 to 1000, as supportSelectBatch reckons it
BackendConfig.ScheduleConfig.maxBatchSize: Most requests in one decode batch
BackendConfig.ScheduleConfig.maxFirstTokenWaitTime: Milliseconds in the queue after which a request may evict others; not with PD
BackendConfig.ScheduleConfig.maxIterTimes: Longest answer in tokens, whatever the request asks; at most maxSeqLen
BackendConfig.ScheduleConfig.maxPreemptCount: Most requests evicted in one round; above 0 it needs cpuMemSize
BackendConfig.ScheduleConfig.maxPrefillBatchSize: Most requests in one prefill batch; at most maxBatchSize
BackendConfig.ScheduleConfig.maxPrefillTokens: Most tokens in one prefill batch; at least maxInputTokenLen
BackendConfig.ScheduleConfig.maxQueueDelayMicroseconds: Longest wait for a batch to fill, from 500 to 1000000
BackendConfig.ScheduleConfig.prefillPolicyType: Order of prefill; only 0, first come first served, is allowed
BackendConfig.ScheduleConfig.prefillTimeMsPerReq: Prefill's ms for a request, 0 to 1000, as supportSelectBatch reckons it
BackendConfig.ScheduleConfig.supportSelectBatch: Choose between prefill and decode at each step, by their times for a request
BackendConfig.ScheduleConfig.templateName: Scheduling workflow; only Standard_LLM exists
BackendConfig.ScheduleConfig.templateType: Standard batches prefill and decode apart; Mix lets them share a batch
BackendConfig.backendName: Inference backend; only mindieservice_llm_engine exists
BackendConfig.interNodeKmcKsfMaster: KMC key store for TLS between nodes
BackendConfig.interNodeKmcKsfStandby: Backup of the KMC key store for TLS between nodes
BackendConfig.interNodeTLSEnabled: Use TLS between the nodes of one model; needs certificates
BackendConfig.interNodeTlsCaFiles: Files of the root certificates for TLS between nodes
BackendConfig.interNodeTlsCaPath: Folder of the root certificates for TLS between nodes
BackendConfig.interNodeTlsCert: Certificate for TLS between nodes
BackendConfig.interNodeTlsCrlFiles: Files of the revocation lists for TLS between nodes
BackendConfig.interNodeTlsCrlPath: Folder of the revocation lists for TLS between nodes
BackendConfig.interNodeTlsPk: Private key for TLS between nodes
BackendConfig.interNodeTlsPkPwd: File with the passphrase of the key for TLS between nodes
BackendConfig.kvPoolConfig.backend: Store that pools the KV cache, such as mooncake; empty is off
BackendConfig.kvPoolConfig.configPath: Settings file of the store that pools the KV cache
BackendConfig.modelInstanceNumber: Copies of the model, 1 to 10; must be 1 across several nodes
BackendConfig.multiNodesInferEnabled: Run one model across several nodes, as the rank table lays out
BackendConfig.multiNodesInferPort: Port on which the nodes of one model talk
BackendConfig.npuDeviceIds: Logical card numbers, as one list for each copy of the model
BackendConfig.tokenizerProcessNumber: Tokenizer processes, 1 to 32
EnableDynamicAdjustTimeoutConfig: Raise every inference timeout to its maximum while running
LogConfig.dynamicLogLevel: Log level to switch to for a while, without a restart
LogConfig.dynamicLogLevelValidHours: Hours, 1 to 168, for which dynamicLogLevel holds
LogConfig.dynamicLogLevelValidTime: When dynamicLogLevel took effect; the server fills it in
ServerConfig.HealthCheckConfig.npuUsageThreshold: Card use, in percent, above which a failed probe means busy; 0 turns probes off
ServerConfig.allowAllZeroIpListening: Permit listening on 0.0.0.0
ServerConfig.distDPServerEnabled: Distributed serving; applies only to large-scale expert parallelism
ServerConfig.e2eTimeout: Seconds allowed for a whole request, 1 to 65535; not with PD
ServerConfig.fullTextEnabled: Stream the whole text so far, not only what is new
ServerConfig.httpsEnabled: Serve HTTPS, which needs certificates; false serves plain HTTP
ServerConfig.inferMode: standard does prefill and decode together; dmi splits them (PD)
ServerConfig.interCommPk: Private key for TLS between instances
ServerConfig.interCommPkPwd: File with the passphrase of the key for TLS between instances
ServerConfig.interCommPort: Port on which the instances of a cluster talk
ServerConfig.interCommTLSEnabled: Use TLS between the instances of a PD cluster
ServerConfig.interCommTlsCaFiles: Files of the root certificates for TLS between instances
ServerConfig.interCommTlsCaPath: Folder of the root certificates for TLS between instances
ServerConfig.interCommTlsCert: Certificate for TLS between instances
ServerConfig.interCommTlsCrlFiles: Files of the revocation lists for TLS between instances
ServerConfig.interCommTlsCrlPath: Folder of the revocation lists for TLS between instances
ServerConfig.ipAddress: Address of the API; MIES_CONTAINER_IP overrides it
ServerConfig.kmcKsfMaster: KMC key store for HTTPS
ServerConfig.kmcKsfStandby: Backup of the KMC key store for HTTPS
ServerConfig.layerwiseDisaggregated: Split the model's layers between an edge machine and the cloud
ServerConfig.layerwiseDisaggregatedCrtlPort: When layers are split between edge and cloud, the two TCP control ports
ServerConfig.layerwiseDisaggregatedDataPort: When layers are split between edge and cloud, the HCCL data port
ServerConfig.layerwiseDisaggregatedMasterIpAddress: When layers are split between edge and cloud, the edge's address
ServerConfig.layerwiseDisaggregatedRoleType: Whether this machine is the edge (master) or the cloud (slave)
ServerConfig.layerwiseDisaggregatedSlaveIpAddress: When layers are split between edge and cloud, the cloud's addresses
ServerConfig.managementIpAddress: Address of the management API; MIES_CONTAINER_MANAGEMENT_IP overrides it
ServerConfig.managementPort: Port of the management API, 1024 to 65535
ServerConfig.managementTlsCaFile: Files of the root certificates for the management API
ServerConfig.managementTlsCert: Certificate for the management API
ServerConfig.managementTlsCrlFiles: Files of the revocation lists for the management API
ServerConfig.managementTlsCrlPath: Folder of the revocation lists for the management API
ServerConfig.managementTlsPk: Private key for the management API
ServerConfig.managementTlsPkPwd: File with the passphrase of the key for the management API
ServerConfig.maxLinkNum: Requests handled at once, 1 to 4096; twice as many more may queue
ServerConfig.metricsPort: Port of the Prometheus metrics; may equal managementPort
ServerConfig.metricsTlsCaFile: Files of the root certificates for the metrics endpoint
ServerConfig.metricsTlsCert: Certificate for the metrics endpoint
ServerConfig.metricsTlsCrlFiles: Files of the revocation lists for the metrics endpoint
ServerConfig.metricsTlsCrlPath: Folder of the revocation lists for the metrics endpoint
ServerConfig.metricsTlsPk: Private key for the metrics endpoint
ServerConfig.metricsTlsPkPwd: File with the passphrase of the key for the metrics endpoint
ServerConfig.openAiSupport: vllm makes the chat API behave as vLLM's; anything else, as OpenAI's
ServerConfig.port: Port of the API, 1024 to 65535
ServerConfig.tlsCaFile: Files of the root certificates for the API
ServerConfig.tlsCaPath: Folder of the root certificates for the API
ServerConfig.tlsCert: Certificate for the API
ServerConfig.tlsCrlFiles: Files of the revocation lists for the API
ServerConfig.tlsCrlPath: Folder of the revocation lists for the API
ServerConfig.tlsPk: Private key for the API
ServerConfig.tlsPkPwd: File with the passphrase of the key for the API
ServerConfig.tokenTimeout: Seconds allowed for each token, 1 to 3600; not with PD
Version: Format of the file; must stay 1.0.0
