cmake_minimum_required(VERSION 3.25)
project(consumer CXX)

if(GIT_URL)
  include(FetchContent)
  FetchContent_Declare(banditcheck GIT_REPOSITORY ${GIT_URL} GIT_TAG main)
  FetchContent_MakeAvailable(banditcheck)
else()
  find_package(banditcheck 0.1 REQUIRED)
endif()
find_package(GTest REQUIRED)
find_package(rapidcheck REQUIRED)

add_executable(plays plays.cpp)
target_link_libraries(plays PRIVATE banditcheck::reference)

add_executable(my_ucb_test my_ucb_test.cpp)
target_link_libraries(my_ucb_test PRIVATE banditcheck::conformance GTest::gtest_main rapidcheck)
