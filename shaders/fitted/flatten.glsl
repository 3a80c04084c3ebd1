// Asks NVIDIA's compiler to run both sides of a short branch. Fetches then start early, where
// inside a branch each one is waited for. Other compilers ignore a pragma that they do not know.
#pragma optionNV(ifcvt all)
