cmake_minimum_required(VERSION 3.20)
project(jacky_bringup NONE)

find_package(ament_cmake REQUIRED)

file(GLOB launch_files CONFIGURE_DEPENDS *.launch.yaml *.rviz)
install(FILES ${launch_files} DESTINATION share/${PROJECT_NAME}/launch)

ament_package()
