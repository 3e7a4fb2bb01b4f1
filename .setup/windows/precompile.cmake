# Included in a library's own build, where most of the time goes on the standard headers.
function(handscope_precompile)
  target_precompile_headers(${PRECOMPILED_TARGET} PRIVATE "$<$<COMPILE_LANGUAGE:CXX>:<bits/stdc++.h$<ANGLE-R>>")
endfunction()
cmake_language(DEFER CALL handscope_precompile)
