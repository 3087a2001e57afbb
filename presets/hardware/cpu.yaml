format: 1
id: cpu
title: CPU
summary: no accelerator; small models, to try things
order: 4
nic_variables: [GLOO_SOCKET_IFNAME]
engine_mib: 2048 # SGLang's processes, before they load a model.
container:
  options: [--shm-size=2g]
