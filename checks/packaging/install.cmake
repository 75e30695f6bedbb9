include(CMakePackageConfigHelpers)

set(libraries banditcheck_reference banditcheck_theorems banditcheck_conformance)
set(config_folder ${CMAKE_INSTALL_LIBDIR}/cmake/banditcheck)
set(header_folder ${CMAKE_INSTALL_INCLUDEDIR}/banditcheck)

install(TARGETS ${libraries} EXPORT banditcheck INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(EXPORT banditcheck NAMESPACE banditcheck:: FILE targets.cmake DESTINATION ${config_folder})
write_basic_package_version_file(banditcheck-config-version.cmake COMPATIBILITY AnyNewerVersion)
install(FILES checks/packaging/banditcheck-config.cmake checks/packaging/dependencies.cmake
              ${PROJECT_BINARY_DIR}/banditcheck-config-version.cmake
        DESTINATION ${config_folder})

# Every header installed here is a promise to keep it working.
install(DIRECTORY reference DESTINATION ${header_folder} FILES_MATCHING PATTERN *.hpp)
install(FILES checks/simulation/agent.hpp DESTINATION ${header_folder}/checks/simulation)
install(FILES checks/policies/reward_range.hpp DESTINATION ${header_folder}/checks/policies)
install(FILES checks/conformance/check.hpp checks/conformance/domain.hpp
              checks/conformance/gtest.hpp checks/conformance/rapidcheck.hpp
        DESTINATION ${header_folder}/checks/conformance)

if(BANDITCHECK_BUILD_PROGRAM)
  install(TARGETS banditcheck)
endif()
install(FILES README.md TYPE DOC)
install(DIRECTORY docs TYPE DOC USE_SOURCE_PERMISSIONS PATTERN __pycache__ EXCLUDE)

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The banditcheck project")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION science)
# The program's libraries are found for it; these are for programs that link ours.
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_DEPENDS "libgmp-dev, libmpfr-dev, libmpfi-dev, libfmt-dev, libcsv-dev")
include(CPack)
