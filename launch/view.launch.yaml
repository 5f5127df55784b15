# RViz with Jacky's skeletons, cloud and image, and the camera's static transforms. For `ros2 launch`, beside a running Jacky.
launch:
  - arg: {name: namespace, default: /jacky, description: The namespace of Jacky's nodes.}
  - arg: {name: parent, default: floor, description: "The frame that the camera is mounted in, with z up."}
  - arg: {name: height, default: "1.0", description: The camera's height above that frame in metres.}
  - arg: {name: tilt, default: "0.0", description: "How far the camera looks down, in radians."}
  - arg: {name: rviz, default: "true", description: "Open RViz; false gives only the transforms."}

  - node:
      if: $(var rviz)
      pkg: rviz2
      exec: rviz2
      name: rviz
      namespace: $(var namespace)
      launch-prefix: jacky exec
      args: -d $(dirname)/sight.rviz -f $(var parent)
  - node:
      pkg: tf2_ros
      exec: static_transform_publisher
      name: kinect2_mount
      namespace: $(var namespace)
      launch-prefix: jacky exec
      args: --z $(var height) --pitch $(var tilt) --frame-id $(var parent) --child-frame-id kinect2_link
  - node:
      pkg: tf2_ros
      exec: static_transform_publisher
      name: kinect2_rgb_optical
      namespace: $(var namespace)
      launch-prefix: jacky exec
      args: --qx -0.5 --qy 0.5 --qz -0.5 --qw 0.5 --frame-id kinect2_link --child-frame-id kinect2_rgb_optical_frame
  # The depth camera is about 52 mm beside the colour camera. Jacky's own topics are all in the colour camera's frames.
  - node:
      pkg: tf2_ros
      exec: static_transform_publisher
      name: kinect2_ir_optical
      namespace: $(var namespace)
      launch-prefix: jacky exec
      args: --x -0.052 --frame-id kinect2_rgb_optical_frame --child-frame-id kinect2_ir_optical_frame
