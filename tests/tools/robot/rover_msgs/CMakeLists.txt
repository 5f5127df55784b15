cmake_minimum_required(VERSION 3.20)
project(rover_msgs)

find_package(ament_cmake REQUIRED)
find_package(rosidl_default_generators REQUIRED)
find_package(builtin_interfaces REQUIRED)
find_package(geometry_msgs REQUIRED)

rosidl_generate_interfaces(${PROJECT_NAME} action/Drive.action action/Dock.action DEPENDENCIES builtin_interfaces geometry_msgs)
ament_package()
