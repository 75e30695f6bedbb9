find_package(Boost 1.74 REQUIRED)
find_package(GTest REQUIRED)
find_package(rapidcheck REQUIRED)
find_package(benchmark REQUIRED)
find_package(Python3 REQUIRED COMPONENTS Interpreter)
include(GoogleTest)

add_compile_definitions(BANDITCHECK_TESTS="${CMAKE_CURRENT_SOURCE_DIR}")
include_directories(.)

# Right and wrong bandit code, written apart from the engine.
file(GLOB generated_sources CONFIGURE_DEPENDS support/generated/*.cpp)
add_library(programs_apart STATIC support/flawed_policy.cpp support/flaws.cpp
            support/random_policies.cpp support/second_mutants.cpp support/standard_policies.cpp
            support/deployed_policies.cpp support/tuned_policies.cpp ${generated_sources})
banditcheck_compile_by_folder(programs_apart ${generated_sources})
target_link_libraries(programs_apart PUBLIC banditcheck::conformance)

# Suites named *Heavy are left out where the build is not optimised.
file(GLOB unit_sources CONFIGURE_DEPENDS support/generators.cpp reference/*.cpp theorems/*.cpp
                                         checks/*.cpp ../docs/examples/*_test.cpp)
add_executable(unit_tests ${unit_sources})
banditcheck_compile_by_folder(unit_tests ${unit_sources})
target_link_libraries(unit_tests PRIVATE banditcheck::checks banditcheck::mpfr GTest::gtest_main
                                         rapidcheck rapidcheck_gtest programs_apart)
# Optimising the test bodies would take longer than it saves.
target_compile_options(unit_tests PRIVATE -O0)
gtest_discover_tests(unit_tests DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60 PROPERTIES LABELS unit)

add_executable(threading_tests threading_test.cpp)
target_link_libraries(threading_tests PRIVATE banditcheck::conformance GTest::gtest_main)
gtest_discover_tests(threading_tests DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60
                     PROPERTIES LABELS threading)

file(GENERATE OUTPUT theorem_tests.cmake CONTENT
     "set(program \"$<TARGET_FILE:banditcheck>\")
      include(\"${CMAKE_CURRENT_SOURCE_DIR}/theorems/discover.cmake\")")
set_property(DIRECTORY APPEND PROPERTY TEST_INCLUDE_FILES
             ${CMAKE_CURRENT_BINARY_DIR}/theorem_tests.cmake)

file(GLOB command_tests CONFIGURE_DEPENDS cli/test_*.py)
foreach(script IN LISTS command_tests)
  cmake_path(GET script STEM name)
  add_test(NAME Command.${name} COMMAND Python3::Interpreter -B ${script})
  set_tests_properties(Command.${name} PROPERTIES
                       ENVIRONMENT BANDITCHECK=$<TARGET_FILE:banditcheck>)
endforeach()

add_executable(tie_numbers proofs/tie_numbers.cpp)
target_link_libraries(tie_numbers PRIVATE banditcheck::checks)
target_compile_options(tie_numbers PRIVATE -O0)
foreach(name IN ITEMS ties verify_proofs)
  add_test(NAME Proofs.${name}
           COMMAND Python3::Interpreter -B ${CMAKE_CURRENT_SOURCE_DIR}/proofs/test_${name}.py)
  set_tests_properties(Proofs.${name} PROPERTIES COST 200 ENVIRONMENT
    "BANDITCHECK=$<TARGET_FILE:banditcheck>;TIE_NUMBERS=$<TARGET_FILE:tie_numbers>")
endforeach()

# Two tests read these vectors, which are slow to find.
set(vectors ${CMAKE_CURRENT_BINARY_DIR}/hac-ucb-vectors.json)
add_test(NAME Vectors.hac_ucb COMMAND sh -c [["$0" vectors --json --policy hac-ucb >"$1"]]
                                      $<TARGET_FILE:banditcheck> ${vectors})
set_tests_properties(Vectors.hac_ucb PROPERTIES FIXTURES_SETUP vectors COST 300)
set_tests_properties(Proofs.ties Command.test_conform PROPERTIES FIXTURES_REQUIRED vectors)
set_property(TEST Proofs.ties Command.test_conform
             APPEND PROPERTY ENVIRONMENT HAC_UCB_VECTORS=${vectors})

add_test(NAME Python.package
         COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/python/run.sh $<TARGET_FILE:banditcheck>)

# A shared library, so that the loops call the C library's own log and exp.
file(GLOB loop_sources CONFIGURE_DEPENDS benchmarks/loops/*.cpp)
add_library(plain_loops SHARED EXCLUDE_FROM_ALL ${loop_sources})
banditcheck_compile_by_folder(plain_loops ${loop_sources})
target_compile_features(plain_loops PRIVATE cxx_std_20)
target_link_libraries(plain_loops PRIVATE Boost::headers)
# The lint compiles these, so they cannot rot.
file(GLOB benchmark_sources CONFIGURE_DEPENDS benchmarks/*.cpp)
add_executable(benchmarks EXCLUDE_FROM_ALL ${benchmark_sources})
banditcheck_compile_by_folder(benchmarks ${benchmark_sources})
target_link_libraries(benchmarks PRIVATE banditcheck::checks benchmark::benchmark_main programs_apart
                                         plain_loops)

foreach(name IN ITEMS package fetch_content_with_clang one_level_of_optimisation)
  add_test(NAME Install.${name}
           COMMAND Python3::Interpreter -B ${CMAKE_CURRENT_SOURCE_DIR}/packaging/test_install.py
                   ${PROJECT_BINARY_DIR} Install.test_${name})
endforeach()

# Coq and clang are quicker with huge pages.
set_property(TEST Proofs.ties Proofs.verify_proofs Install.fetch_content_with_clang
             APPEND PROPERTY ENVIRONMENT GLIBC_TUNABLES=glibc.malloc.hugetlb=1)

# Long tests start first, so that none is left to run alone.
set_tests_properties(Python.package Install.fetch_content_with_clang Command.test_claim
                     Command.test_conform Command.test_faults PROPERTIES COST 100)

# Every build compiles these, so that they cannot rot; only the fuzz preset links the fuzzer.
add_library(compiled_only OBJECT fuzz/fuzz_readers.cpp ../docs/examples/plays.cpp)
target_link_libraries(compiled_only PRIVATE banditcheck::checks)
if(CMAKE_CXX_FLAGS MATCHES fuzzer)
  add_executable(fuzz_readers fuzz/fuzz_readers.cpp)
  target_link_libraries(fuzz_readers PRIVATE banditcheck::checks -fsanitize=fuzzer)
endif()
