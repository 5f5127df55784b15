from setuptools import find_packages, setup

setup(
    name="jacky_core",
    version="0.1.0",
    packages=find_packages(),
    package_data={"jacky_core": ["**/*"]},
    exclude_package_data={"": ["*.pyc"]},
    data_files=[
        ("share/ament_index/resource_index/packages", ["resource/jacky_core"]),
        ("share/jacky_core", ["package.xml"]),
    ],
    entry_points={"console_scripts": ["core_node = jacky_common.node_script:main"]},
)
