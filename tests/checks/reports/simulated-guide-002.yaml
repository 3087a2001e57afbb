# Simulated: `pdwizard bundle` on the twin of the GLM-5 field guide's image, before that guide's two repairs.
# It is also the sample of format 1, which every later release must read.
verdicts: [fail triton, fail transformers]
