# Lets jacky_msgs build against the ros-* wheels while its own CMakeLists.txt stays standard.

# The wheels export include folders that existed only where they were built.
function(keep_existing_includes)
  get_directory_property(imported IMPORTED_TARGETS)
  foreach(target IN LISTS imported)
    get_target_property(folders ${target} INTERFACE_INCLUDE_DIRECTORIES)
    if(folders)
      list(FILTER folders EXCLUDE REGEX "^/opt/python/")
      set_property(TARGET ${target} PROPERTY INTERFACE_INCLUDE_DIRECTORIES "${folders}")
    endif()
  endforeach()
endfunction()
cmake_language(DEFER CALL keep_existing_includes)

# rosidl finds its type supports through AMENT_PREFIX_PATH, which pip's build environment lacks.
find_path(ros_prefix share/ament_index/resource_index/packages/rosidl_typesupport_c REQUIRED PATH_SUFFIXES ..)
get_filename_component(ros_prefix "${ros_prefix}" ABSOLUTE)
set(ENV{AMENT_PREFIX_PATH} "${ros_prefix}")

if(NOT PROJECT_NAME STREQUAL jacky_msgs)  # the tests build a robot's interfaces too
  return()
endif()

# The wheel carries the launch files, the index of packages and the nodes' programs, where colcon would put them.
set(root "${CMAKE_CURRENT_LIST_DIR}/..")
file(GLOB launch_files "${root}/launch/*.launch.yaml")
install(FILES ${launch_files} DESTINATION share/jacky_bringup/launch)
install(FILES "${root}/launch/sight.rviz" DESTINATION share/jacky_bringup/launch)

file(GLOB markers "${root}/src/*/resource/*" "${root}/sim/resource/*")
install(FILES ${markers} DESTINATION share/ament_index/resource_index/packages)
list(GET markers 0 empty)
install(FILES "${empty}" DESTINATION share/ament_index/resource_index/packages RENAME jacky_bringup)

file(GLOB nodes "${root}/src/*/*/*_node.py" "${root}/sim/*/*_node.py")
foreach(node IN LISTS nodes)
  string(REGEX MATCH "([^/]+)/([^/]+)[.]py$" _ "${node}")
  install(PROGRAMS "${root}/packaging/node-program" DESTINATION "lib/${CMAKE_MATCH_1}" RENAME "${CMAKE_MATCH_2}")
endforeach()
