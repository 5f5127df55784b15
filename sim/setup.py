from setuptools import find_packages, setup

setup(
    name="jacky_sim",
    version="0.1.0",
    packages=find_packages(),
    package_data={"jacky_sim": ["**/*"]},
    exclude_package_data={"": ["*.pyc"]},
    data_files=[
        ("share/ament_index/resource_index/packages", ["resource/jacky_sim"]),
        ("share/jacky_sim", ["package.xml"]),
    ],
    entry_points={
        "console_scripts": [
            "benchmark_node = jacky_common.node_script:main",
            "recorder_node = jacky_common.node_script:main",
            "sim_desktop_node = jacky_common.node_script:main",
        ]
    },
)
