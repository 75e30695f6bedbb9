# CTest reads this to make one test of each theorem that `verify` lists.
if(EXISTS ${program})
  execute_process(COMMAND ${program} verify --list --json OUTPUT_VARIABLE listing
                  COMMAND_ERROR_IS_FATAL ANY)
  string(REGEX MATCHALL "\"theorem\": \"[^\"]+" theorems "${listing}")
  list(TRANSFORM theorems REPLACE ".*\"" "")
  list(REMOVE_DUPLICATES theorems)
  foreach(theorem IN LISTS theorems)
    add_test(Theorem.${theorem} ${program} verify ${theorem})
  endforeach()
else()
  add_test(Theorem.NOT_BUILT ${program})
endif()
