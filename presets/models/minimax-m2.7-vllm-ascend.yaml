format: 1
model: MiniMax-M2.7
engine: vllm
engine_version: 0.23.0
model_path: /data/models/MiniMax-M2.7-w8a8-QuaRot
draft_path: /data/models/MiniMax-M2.7-EAGLE3
published:
  draft: modelscope:Eco-Tech/MiniMax-M2.7-eagle-model-short
container: {options: [--ipc=host], mounts: [/usr/local/Ascend/driver]}
flags:
  host: 0.0.0.0
  trust-remote-code: true
  tensor-parallel-size: 8
  quantization: ascend
  enable-expert-parallel: true
  additional-config: {enable_cpu_binding: true}
env:
  LD_PRELOAD: "libjemalloc.so.2:"
  HCCL_OP_EXPANSION_MODE: AIV
  TASK_QUEUE_ENABLE: 1
  PYTORCH_NPU_ALLOC_CONF: expandable_segments:True
  OMP_NUM_THREADS: 1

variants:
  minimax-m2.7-w8a8-vllm-910b:
    published:
      image: ascend/vllm-ascend:v0.23.0
    summary: W8A8, vLLM, EAGLE3
    hardware: 910b
    source: vllm-project/vllm-ascend @182b75ea, docs/source/tutorials/models/MiniMax-M2.md, section 5.1 (A2)
    requires:
      - Atlas A2 with 64 GB cards
      - the vllm-ascend image
      - W8A8 QuaRot weights
      - EAGLE3 draft weights
    flags:
      served-model-name: MiniMax-M2.7
      port: 8000
      max-num-seqs: 32
      seed: 1024
      max-num-batched-tokens: 32768
      compilation-config: {cudagraph_mode: FULL_DECODE_ONLY}
      gpu-memory-utilization: 0.85
      model-loader-extra-config: {enable_multithread_load: true, num_threads: 16}
      speculative-config: {method: eagle3, model: "${draft_path}", num_speculative_tokens: 3}
    env:
      HCCL_BUFFSIZE: 512
      HCCL_INTRA_PCIE_ENABLE: 1
      HCCL_INTRA_ROCE_ENABLE: 0
      OMP_PROC_BIND: false
    roles:
      server: {}
    options:
      tuning:
        summary: Set three sysctls for the whole host. Needs root; undone on stop.
        default: false
        warning: Tuning changes three sysctls for everyone on the host, until this deployment stops.
        tuning:
          /proc/sys/vm/swappiness: 0
          /proc/sys/kernel/numa_balancing: 0
          /proc/sys/kernel/sched_migration_cost_ns: 50000
    warnings:
      - about: [tool-call-parser]
        text: >-
          For tool calls the page adds enable-auto-tool-choice, tool-call-parser minimax_m2 and reasoning-parser
          minimax_m2_append_think.

  minimax-m2.7-w8a8-vllm-910c-1p1d:
    published:
      image: ascend/vllm-ascend:v0.23.0-a3
    summary: W8A8, vLLM, 1P1D
    hardware: 910c
    source: vllm-project/vllm-ascend @182b75ea, docs/source/tutorials/models/MiniMax-M2.md, section 5.2
    requires:
      - Atlas A3
      - the vllm-ascend image for A3
      - W8A8 QuaRot weights
      - Mooncake
      - EAGLE3 draft weights
    notes:
      - >-
        Decode's kv_port is 36100, not 56900. Ports and engine ids count up by instance, so that they stay unique when
        you add one.
      - >-
        kv_port starts at 36000, not at the page's lower port: on 16 chips the transport takes 20000-35999 at random, as
        vllm-ascend's P/D guide warns.
    nic: eth0
    flags:
      data-parallel-rpc-port: 12321
      served-model-name: minimax
      max-model-len: 200000
      max-num-batched-tokens: 16384
      gpu-memory-utilization: 0.75
      kv-transfer-config:
        kv_connector: MooncakeConnectorV1
        kv_port: "36000"
        engine_id: "0"
        kv_connector_extra_config: {use_ascend_direct: true}
    env:
      ftp_proxy: null
      HCCL_IF_IP: ${host.address}
      GLOO_SOCKET_IFNAME: ${nic}
      TP_SOCKET_IFNAME: ${nic}
      HCCL_SOCKET_IFNAME: ${nic}
      LD_LIBRARY_PATH: "/usr/local/Ascend/ascend-toolkit/latest/python/site-packages/mooncake:"
      VLLM_ASCEND_ENABLE_FUSED_MC2: 1
      PYTHONHASHSEED: 0
    roles:
      prefill:
        processes: 2
        flags:
          port: 7000
          max-num-seqs: 64
          enforce-eager: true
          speculative-config: {method: eagle3, model: "${draft_path}", num_speculative_tokens: 1}
        env: {HCCL_BUFFSIZE: 1024}
      decode:
        processes: 2
        flags:
          port: 7100
          max-num-seqs: 16
          enable-prefix-caching: false
          compilation-config: {cudagraph_mode: FULL_DECODE_ONLY}
          speculative-config: {method: eagle3, model: "${draft_path}", num_speculative_tokens: 3}
        env: {HCCL_BUFFSIZE: 2048}
      router:
        flags: {port: 8009, host: "${host.address}"}
        env: {http_proxy: null, https_proxy: null}
    options:
      tuning:
        summary: Set the CPU governor and three sysctls for the whole host. Needs root; undone on stop.
        default: false
        warning: >-
          Tuning changes the CPU governor and three sysctls for everyone on the host, until this deployment stops.
        tuning:
          /sys/devices/system/cpu/cpu*/cpufreq/scaling_governor: performance
          /proc/sys/vm/swappiness: 0
          /proc/sys/kernel/numa_balancing: 0
          /proc/sys/kernel/sched_migration_cost_ns: 50000
