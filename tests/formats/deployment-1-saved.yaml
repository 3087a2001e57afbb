format: 1
preset: minimax-m3-mtt-1p1d
name: chat
hosts:
- ops@192.0.2.1:2222=198.51.100.1
- name: 192.0.2.2
  nic: eth2
  python: /opt/venv/bin/python3
  model_path: /fast/模型
- '[2001:db8::3]:2200=198.51.100.3'
ssh_port: 62216
model_path: /models/MiniMax-M3-FP8
draft_path: /models/draft
python: ~/venv/bin/python3
nic: eth1
source:
- /etc/profile.d/musa.sh
image: vendor/sglang:1
runtime: docker
mounts:
- /cache
container_options:
- --ulimit=memlock=-1
api_key: file:~/key
options:
  short-prefill: false
flags:
  tool-call-parser: auto
  json-model-override-args: '{"rope_theta": 10000}'
env:
  MCCL_DEBUG: INFO
roles:
  decode:
    instances: 2
    flags:
      cuda-graph-bs-decode:
      - '1'
      - '8'
      - '64'
      decode-log-interval: null
      mem-fraction-static: '0.80'
    env:
      http_proxy: null
  router:
    program: our_router.launch
  prefill:
    flags:
      enable-metrics: true
