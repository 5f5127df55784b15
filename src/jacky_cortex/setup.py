from setuptools import find_packages, setup

setup(
    name="jacky_cortex",
    version="0.1.0",
    packages=find_packages(),
    package_data={"jacky_cortex": ["**/*"]},
    exclude_package_data={"": ["*.pyc"]},
    data_files=[
        ("share/ament_index/resource_index/packages", ["resource/jacky_cortex"]),
        ("share/jacky_cortex", ["package.xml"]),
    ],
    entry_points={
        "console_scripts": ["cortex_node = jacky_common.node_script:main", "guard_node = jacky_common.node_script:main"]
    },
)
