# What the libraries link. The installed package reads this file too.
find_package(Threads REQUIRED)
find_package(fmt 9 REQUIRED)

# These ship no CMake package. Each has a header of its own name.
foreach(banditcheck_library IN ITEMS gmp gmpxx mpfr mpfi csv)
  if(NOT TARGET banditcheck::${banditcheck_library})
    find_library(BANDITCHECK_${banditcheck_library}_LIBRARY ${banditcheck_library} REQUIRED)
    find_path(BANDITCHECK_${banditcheck_library}_INCLUDE ${banditcheck_library}.h REQUIRED)
    add_library(banditcheck::${banditcheck_library} UNKNOWN IMPORTED GLOBAL)
    set_target_properties(banditcheck::${banditcheck_library} PROPERTIES
                          IMPORTED_LOCATION ${BANDITCHECK_${banditcheck_library}_LIBRARY}
                          INTERFACE_INCLUDE_DIRECTORIES ${BANDITCHECK_${banditcheck_library}_INCLUDE})
  endif()
endforeach()
