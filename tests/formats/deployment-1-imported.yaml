format: 1
preset:
  format: 1
  id: imported
  model: mine
  hardware: 910b
  engine: sglang
  engine_version: (the script names no version)
  source: imported from prefill.sh, decode0.sh, decode1.sh, router.sh
  tested: pdwizard read this launch from a script, and has not run it.
  model_path: /models/mine
  as_written: true
  flags:
    model-path: ${model_path}
    device: npu
    host: ${host.address}
  roles:
    prefill:
      program: sglang.launch_server
      python: python3
      command:
      - numactl
      - --interleave=all
      - ${python}
      - -m
      - sglang.launch_server
      source_files:
      - /opt/env.sh
      flags:
        disaggregation-mode: prefill
        port: '8000'
        tp-size: '8'
      env:
        http_proxy: null
      each:
      - {}
    decode:
      nodes: 2
      program: sglang.launch_server
      python: /opt/decode/bin/python
      workdir: /opt/serve
      source_files:
      - /usr/local/Ascend/ascend-toolkit/set_env.sh
      flags:
        disaggregation-mode: decode
        port: '8001'
        tp-size: '16'
        nnodes: ${nodes}
        node-rank: ${rank}
        dist-init-addr: ${head.address}:5000
      env:
        HCCL_IF_IP: ${host.address}
      each:
      - host: 2
        env:
          HCCL_BUFFSIZE: '800'
      - host: 3
        rank: 1
        env:
          HCCL_BUFFSIZE: '801'
    router:
      program: sglang_router.launch_router
      python: python3
      source_files: []
      flags:
        pd-disaggregation: true
        prefill:
        - http://${host.address}:8000
        - '8998'
        decode: http://192.0.2.2:8001
        host: ${host.address}
        port: '6688'
name: imported
hosts:
- 192.0.2.1
- 192.0.2.2
- 192.0.2.3
