from setuptools import find_packages, setup

setup(
    name="jacky_console",
    version="0.1.0",
    packages=find_packages(),
    package_data={"jacky_console": ["**/*"]},
    exclude_package_data={"": ["*.pyc"]},
    data_files=[
        ("share/ament_index/resource_index/packages", ["resource/jacky_console"]),
        ("share/jacky_console", ["package.xml"]),
        ("bin", ["bin/jacky"]),
    ],
    entry_points={"console_scripts": ["jacky = jacky_console.main:main", "page_node = jacky_common.node_script:main"]},
)
